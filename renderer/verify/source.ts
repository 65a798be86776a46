/** What can be read from a verifier's text without running it. Lines count from 1. */
import type { Snippet } from '#shared/snippet.ts';

const CHECK = /^def check_(\w+)\(/;
const DEFINITION = /^(def |async def |class |@|if __name__\b)/;
const IMPORT = /^(import|from) (?!__future__)[^(\\]*$/;

const linesOf = (source: string): string[] => source.split(/\r?\n/);

/** Whether its `main` is the skeleton's, which runs every `check_` function. */
export const findsItsChecks = (source: string): boolean => source.includes('.startswith("check_")');

export function checkFunctions(source: string): { name: string; line: number }[] {
  if (!findsItsChecks(source)) return [];
  return linesOf(source).flatMap((text, index) => {
    const name = CHECK.exec(text)?.[1];
    return name ? [{ name, line: index + 1 }] : [];
  });
}

/** Each check's docstring, on one line and without the requirements that it cites. */
export function descriptionsIn(source: string): Map<string, string> {
  const found = source.matchAll(/^def check_(\w+)\(.*\s+r?"""((?:\\[\s\S]|[^\\])*?)"""/gm);
  return new Map(
    Array.from(found, ([, name = '', text = '']) => [
      name,
      text
        .replace(/\s*\[R\d[R\d\s,]*\]/g, '')
        .replace(/\\(["\\])/g, '$1')
        .replace(/\s+/g, ' ')
        .trim(),
    ]),
  );
}

/** Finds where a line has gone after edits: the nearest with the same text, if one is left. */
export function relocate(before: string, after: string): (line: number) => number | undefined {
  if (before === after) return (line) => line;
  const [old, now] = [linesOf(before), linesOf(after)];
  return (line) =>
    now
      .flatMap((text, index) => (text === old[line - 1] ? [index + 1] : []))
      .sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];
}

/** Whole lines, to go in above a line. */
export interface Addition {
  line: number;
  text: string;
}

/** The imports and helpers that a snippet needs and the verifier lacks. */
export function additionsFor({ body, imports, helpers }: Snippet, source: string): Addition[] {
  const lines = linesOf(source);
  const head = headOf(lines);
  const belowImports = indexBelowImports(lines);
  const order = (text: string): string => text.replace(/^import/, '');
  const importAt = (wanted: string): number => {
    const next = head.findIndex((text) => IMPORT.test(text) && order(text) > order(wanted));
    return next < 0 ? belowImports : next;
  };
  const main = mainIndex(lines);
  return [
    ...imports
      .filter((wanted) => !lines.includes(wanted))
      .map((wanted) => ({ line: importAt(wanted) + 1, text: `${wanted}\n` })),
    ...helpers
      .filter(({ name }) => !new RegExp(`^((def|class) ${name}\\b|${name} =)`, 'm').test(source))
      .map(({ name, code }) =>
        // A decorator is used as the file loads, so it must come before the checks.
        main < 0 || body.includes(`@${name}`)
          ? { line: belowImports + 1, text: `\n\n${code}\n` }
          : { line: main + 1, text: `${code}\n\n\n` },
      ),
  ];
}

/** The line that a new check goes above: what follows the last check, or `main`, or the imports. */
export function placeForCheck(source: string): number {
  const lines = linesOf(source);
  const last = lines.findLastIndex((text) => CHECK.test(text));
  // The blank lines tell a new definition from a line of a long string.
  const next = lines.findIndex(
    (text, index) => index > last && /^\S/.test(text) && !lines[index - 1] && !lines[index - 2],
  );
  const places = last < 0 ? [mainIndex(lines)] : [next, last];
  return (places.find((index) => index >= 0) ?? indexBelowImports(lines)) + 1;
}

function headOf(lines: string[]): string[] {
  const firstDefinition = lines.findIndex((text) => DEFINITION.test(text));
  return firstDefinition < 0 ? lines : lines.slice(0, firstDefinition);
}

function indexBelowImports(lines: string[]): number {
  const head = headOf(lines);
  const last = head.findLastIndex((text) => IMPORT.test(text));
  return last >= 0 || head.length === lines.length ? last + 1 : head.length;
}

const mainIndex = (lines: string[]): number =>
  lines.findIndex((text) => /^(def main\(|if __name__\b)/.test(text));

/** A snippet in Monaco's syntax, with a name not yet in use, and a stop at that and at each example value. */
export function withTabStops({ name, body }: Snippet, source: string): string {
  let free = name;
  for (let number = 2; source.includes(`def check_${free}(`); number++) free = `${name}_${number}`;
  let stops = 1;
  const stop = (value: string): string => `"\${${++stops}:${value}}"`;
  return body
    .replace(/[\\$}]/g, '\\$&')
    .replace(`check_${name}`, `check_\${1:${free}}`)
    .split('\n')
    .map((text) =>
      /"""|^\s*raise /.test(text)
        ? text
        : text.replace(/f"[^"]*"|"([^"]*)"/g, (whole, value) => (value ? stop(value) : whole)),
    )
    .join('\n');
}
