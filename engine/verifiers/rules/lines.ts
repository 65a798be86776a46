/** Comparing lines by meaning. This and `line_rules.py` must agree, which the tests hold them to. */

import { type Expected, isAnyOrder, isCall, isValueRule, type ValueRule } from './expected.ts';
import { folded, obeys, pairOff, sameValue, tidy } from './values.ts';

/** What a line says. Its kind is "row", "text", a heading's marks, or a label and its colon. */
export interface Line<Value = string> {
  kind: string;
  values: Value[];
  /** "-" for any bullet, or a numbered item's number. */
  marker: string;
  nested: boolean;
}

export const saysNothing = (line: string): boolean => /^(\s*|[\s|:]*[=*_-][\s|:=*_-]+)$/.test(line);
export const isHeading = ({ kind }: Line<unknown>): boolean => /^#+$/.test(kind);
const bare = <Value>(kind: string, values: Value[]): Line<Value> => ({
  kind,
  values,
  marker: '',
  nested: false,
});

export function readLine(line: string): Line {
  const whole = tidy(line).trim();
  const [, marks, title = ''] = /^(#{1,6}) +(.*)$/s.exec(whole) ?? [];
  if (marks) return bare(marks, [title]);
  if (whole.startsWith('|') || whole.includes(' | ')) {
    return bare(
      'row',
      whole
        .replace(/^\|/, '')
        .replace(/\|$/, '')
        .split(/(?<!\\)\|/),
    );
  }
  const bullet = /^(?:[-*+•]|([0-9]{1,3})[.)])\s+/.exec(whole);
  const item = { marker: bullet ? (bullet[1] ?? '-') : '', nested: !!bullet && /^( {2}|\t)/.test(line) };
  const text = whole.slice(bullet?.[0].length);
  const [, label, value = ''] =
    /^([^:]{1,60}):(?!\/\/)(?:(?<![0-9]:)|(?![0-9]))(.*)$/su.exec(text.replaceAll('**', '')) ?? [];
  return label
    ? { ...item, kind: `${folded(label)}:`, values: [value.trim()] }
    : { ...item, kind: 'text', values: [text] };
}

function lineOf(part: Expected): Line<Expected> | undefined {
  if (typeof part === 'string') return readLine(part);
  if (Array.isArray(part)) return bare('row', part);
  if (!isCall(part)) return undefined;
  if (part.call === 'labelled') return { ...readLine(`${part.args[0]}: ?`), values: [part.args[1]] };
  if (part.call === 'titled') return bare('#'.repeat(part.args[0]), [part.args[1]]);
  return part.call === 'meaning_of' ? readLine(part.args[0]) : undefined;
}

export function sameLine(part: Expected, line: string, byValue: boolean): boolean {
  if (part === line) return true;
  if (isValueRule(part)) return obeys(line, part);
  const [wanted, found] = [lineOf(part), readLine(line)];
  if (wanted?.kind !== found.kind || wanted.nested !== found.nested) return false;
  const [title] = wanted.values;
  if (isHeading(wanted) && typeof title === 'string') return folded(title) === folded(found.values[0] ?? '');
  if (/\d/.test(wanted.marker) && wanted.marker !== found.marker) return false;
  return sameRow(wanted.values, found.values, byValue);
}

export const sameRow = (wanted: Expected, cells: string[], byValue: boolean): boolean =>
  Array.isArray(wanted) &&
  wanted.length === cells.length &&
  cells.every((cell, at) => sameValue(wanted[at], cell, byValue));

/** Each part takes one line, but `any_order` takes one for each item, and a rule takes a passage. */
export function fitsParts<T extends string | string[]>(
  parts: Expected[],
  lines: T[],
  same: (part: Expected, line: T) => boolean,
): boolean {
  const pastBlanks = (start: number): number => (lines[start] === '' ? pastBlanks(start + 1) : start);
  let starts = [0];
  for (const [index, part] of parts.entries()) {
    const loose = typeof part !== 'string' || (index > 0 && typeof parts[index - 1] !== 'string');
    starts = [...new Set(loose ? starts.map(pastBlanks) : starts)].flatMap((start) => {
      if (isValueRule(part)) return passageEnds(part, parts, index, lines.map(String), start);
      if (isCall(part) && part.call === 'optional_heading')
        return isHeading(readLine(String(lines[start] ?? ''))) ? [start, start + 1] : [start];
      const items = isAnyOrder(part) ? part.args : [part];
      return pairOff(items, lines.slice(start, start + items.length), same) ? [start + items.length] : [];
    });
  }
  return starts.includes(lines.length);
}

/** Where a passage may end. It cannot hide a heading, a row, a second value or a list's extra item. */
function passageEnds(
  rule: ValueRule,
  parts: Expected[],
  index: number,
  lines: string[],
  start: number,
): number[] {
  const fixed = (some: Expected[]): Line<Expected>[] =>
    some.flatMap((part) => (isAnyOrder(part) ? part.args : [part])).flatMap((item) => lineOf(item) ?? []);
  const isList = (at: number): boolean =>
    at >= 0 && fixed(parts.slice(at, at + 1)).some(({ marker }) => marker);
  const taken = new Set(['row', ...fixed(parts).map(({ kind }) => kind)]);
  taken.delete('text');
  const ends: number[] = [];
  for (let at = start; at < lines.length; at++) {
    const line = readLine(lines[at] ?? '');
    if (taken.has(line.kind) || line.kind.startsWith('#')) break;
    if (line.marker && at === start && isList(index - 1)) break;
    if (line.marker && isList(index + 1)) continue;
    if (obeys(lines.slice(start, at + 1).join('\n'), rule)) ends.push(at + 1);
  }
  return ends;
}
