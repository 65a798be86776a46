/** What can be told from SQL and from an instruction without parsing either. */

const COMMENT = String.raw`--.*|/\*[\s\S]*?\*/`;
const STRING = String.raw`\b[eE]'(?:\\[\s\S]|''|[^'\\])*'|'(?:''|[^'])*'`;
const QUOTED = new RegExp(String.raw`${COMMENT}|${STRING}|"[^"]*"|(\$\w*\$)[\s\S]*?\1`, 'g');
const ENDS_TRANSACTION =
  /^(begin|start|commit|end|rollback|abort|savepoint|release|prepare\s+transaction|copy)\b/i;

/** Each statement, with its comments and all that is quoted blanked out. */
const outlinesOf = (sql: string): string[] =>
  sql.replace(QUOTED, (quoted) => (/^[-/]/.test(quoted) ? ' ' : '_').repeat(quoted.length)).split(';');

/** The first word of a statement that cannot be run inside a transaction of ours, if there is one. */
export const unfitCommandIn = (sql: string): string | undefined =>
  outlinesOf(sql)
    .map((outline) => ENDS_TRANSACTION.exec(outline.trim())?.[1]?.toUpperCase())
    .find(Boolean);

/** The text as one query that can stand in brackets, or undefined if it is not one. */
export function soleQueryIn(sql: string): string | undefined {
  const [first = '', ...rest] = outlinesOf(sql);
  const fits = /^[\s(]*(select|with|table|values)\b/i.test(first) && !rest.join('').trim();
  return fits ? sql.slice(0, first.trimEnd().length) : undefined;
}

/** The first key of each ORDER BY that is outside brackets, and so sorts what its statement gives. */
export function sortKeysIn(source: string): string[] {
  const outline = outlinesOf(source).join(';');
  const depthAt = (at: number): number =>
    outline.slice(0, at).split('(').length - outline.slice(0, at).split(')').length;
  return Array.from(
    outline.matchAll(/(\bORDER\s+BY\s)([\s\S]*?)(?=[,;]|\b(?:LIMIT|OFFSET|FETCH|LOOP)\b|$)/gi),
  )
    .filter(({ index }) => depthAt(index) === 0)
    .map(({ index, 0: whole, 1: words = '' }) =>
      source.slice(index + words.length, index + whole.length).trim(),
    );
}

export const stringsIn = (source: string): string[] => [
  ...new Set(
    Array.from(source.matchAll(new RegExp(`${COMMENT}|'((?:''|[^'])*)'`, 'g')), ([, text]) => text).flatMap(
      (text) => text?.replaceAll("''", "'") ?? [],
    ),
  ),
];

export const numbersIn = (source: string): number[] => [
  ...new Set(
    source
      .replace(new RegExp(`${COMMENT}|${STRING}|(?:numeric|decimal|char|varying) ?\\([\\d, ]+\\)`, 'gi'), ' ')
      .match(/(?<![\w.$])\d{1,12}(?:\.\d+)?(?![\w.])/g)
      ?.map(Number),
  ),
];
