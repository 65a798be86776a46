/** Reads a Python file as a list of top-level statements. It takes any text, and loses none of it. */

export interface Statement {
  /** What it defines, or else its role or its code. The same for two versions of one statement. */
  key: string;
  kind: 'definition' | 'import' | 'comment' | 'other';
  /** The blank lines above it. */
  gap: string;
  /** The comment lines that stand right above it. */
  lead: string;
  code: string;
}

export const DOCSTRING = '__doc__';
export const START = '__main__';

const STRING = String.raw`"""(?:\\[\s\S]|[^\\])*?"""|'''(?:\\[\s\S]|[^\\])*?'''|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'`;
/** A definition at the margin also ends a bracket that was left open. */
const TOKEN = new RegExp(String.raw`${STRING}|#.*|\\\n|[([{]|[)\]}]|\n(?=(def |class )?)`, 'g');
const PROSE = new RegExp(String.raw`#.*|(\b(?:r?f|fr))?(?:${STRING})`, 'gi');
const DEFINES = /^(?:@[\s\S]*?\n)??(?:(?:async )?def|class) (\w+)|^(\w+) *(?::[^=\n]+)?=(?!=)/;
const CONTINUES = /^(?:\s|(?:else|elif|except|finally)\b)/;

export function statementsOf(source: string): Statement[] {
  const statements: Statement[] = [];
  // Comments and blank lines, until the next line of code shows where they belong.
  let loose: string[] = [];
  const settle = (line?: string): void => {
    const attached = line === undefined ? loose.length : loose.findLastIndex(isBlank) + 1;
    const above = loose.slice(0, attached).join('');
    const [, before = '', comment = '', after = ''] = /^((?:[ \t]*\n)*)([\s\S]*?)(\s*)$/.exec(above) ?? [];
    if (comment) statements.push({ key: comment, kind: 'comment', gap: before, lead: '', code: comment });
    const gap = comment ? after.replace(/^.*\n/, '') : before;
    if (line !== undefined)
      statements.push({ key: '', kind: 'other', gap, lead: loose.slice(attached).join(''), code: line });
  };
  for (const line of logicalLines(source.replace(/\r\n?/g, '\n'))) {
    const last = statements.at(-1);
    if (isBlank(line) || line.startsWith('#')) {
      loose.push(line);
      continue;
    }
    if (last && (CONTINUES.test(line) || awaitsDefinition(last.code))) last.code += loose.join('') + line;
    else settle(line);
    loose = [];
  }
  settle();
  const first = statements.find(({ kind }) => kind !== 'comment');
  return statements.map((statement) =>
    statement.kind === 'comment' ? statement : identify(statement, statement === first),
  );
}

export const sourceOf = (statements: Statement[]): string =>
  statements.map(({ gap, lead, code }) => `${gap}${lead}${code}\n`).join('');

/** The names that some code uses. Leaves out attributes: `error.report` is no use of `report`. */
export function namesIn(code: string): string[] {
  const fields = (text: string): string => text.match(/\{[^}]*\}/g)?.join(' ') ?? '';
  const bare = code.replace(PROSE, (text, formatted) => (formatted ? fields(text) : ' '));
  return bare.match(/(?<![.\w])[A-Za-z_]\w*/g) ?? [];
}

/** Code without what a formatter changes: line breaks inside brackets, spaces and trailing commas. */
export function withoutLayout(code: string): string {
  const layout = new RegExp(String.raw`(${STRING}|#.*)|,(?=\s*[)\]}])|(?<!^ *)\s`, 'g');
  return logicalLines(code)
    .filter((line) => !isBlank(line))
    .map((line) => line.replace(layout, (_, kept = '') => kept))
    .join('\n');
}

const isBlank = (line: string): boolean => line.trim() === '';
const awaitsDefinition = (code: string): boolean => code.startsWith('@') && !DEFINES.test(code);

function identify(statement: Statement, isFirst: boolean): Statement {
  const code = statement.code.trimEnd();
  const [, defined, assigned] = DEFINES.exec(code) ?? [];
  const name = defined ?? assigned;
  if (name) return { ...statement, code, key: name, kind: 'definition' };
  if (/^(?:import|from) /.test(code)) return { ...statement, code, key: code, kind: 'import' };
  const key = isFirst && /^[ru]?["']/i.test(code) ? DOCSTRING : /^if __name__\b/.test(code) ? START : code;
  return { ...statement, code, key };
}

/** Each with its line end. A line goes on through brackets, strings and backslashes. */
function logicalLines(source: string): string[] {
  const lines: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, 1: definition, index } of source.matchAll(TOKEN)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
    else if (token === '\n' && (depth === 0 || definition)) {
      lines.push(source.slice(start, index + 1));
      start = index + 1;
      depth = 0;
    }
  }
  return start < source.length ? [...lines, `${source.slice(start)}\n`] : lines;
}

/** The blank lines that ruff would have between two statements. */
export function gapBetween(above: Statement | undefined, below: Statement): string {
  const isConstant = ({ kind, key, code }: Statement): boolean =>
    kind === 'definition' && code.startsWith(key);
  if (!above) return '';
  if (below.kind === 'import') return above.kind === 'import' ? '' : '\n';
  return isConstant(above) && isConstant(below) ? '' : '\n\n';
}

/** The name that a definition or an import of one name gives. */
export const nameGivenBy = ({ kind, key }: Statement): string =>
  kind === 'import' ? (/(\w+)[\w.]*$/.exec(key)?.[1] ?? '') : key;

/** Those of the definitions and imports that some code uses, directly or not. */
export function neededBy(code: string, offered: readonly Statement[]): Statement[] {
  const byName = new Map(offered.map((statement) => [nameGivenBy(statement), statement]));
  const used = new Set(namesIn(code));
  // A set's loop also visits what is added during it.
  for (const wanted of used) {
    const found = byName.get(wanted);
    if (found?.kind === 'definition') for (const name of namesIn(found.code)) used.add(name);
  }
  return offered.filter((statement) => used.has(nameGivenBy(statement)));
}
