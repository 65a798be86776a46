/** Writing Python. Whatever comes from a state or a solution enters a draft through one of these. */

/** Of a line in a function's body, without its indent. */
const WIDTH = 106;
const MAX_NAME_LENGTH = 60;

/** Quotes, backslashes, and all that a reader cannot see. */
const ESCAPED = /["\\\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu;
const SHORT_ESCAPES: Record<string, string> = {
  '"': '\\"',
  '\\': '\\\\',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
};

function escapeCharacter(character: string): string {
  const hex = Number(character.codePointAt(0)).toString(16);
  return (
    SHORT_ESCAPES[character] ?? (hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`)
  );
}

/** A string literal on one line. */
export const literal = (text: string): string => `"${text.replace(ESCAPED, escapeCharacter)}"`;

export const docstring = (text: string): string => `""${literal(text)}""`;

/** One literal for each line of the text, which Python joins. */
export const multilineLiteral = (text: string): string =>
  text
    .split(/(?<=\n)/)
    .map(literal)
    .join('\n');

export const indent = (code: string): string => code.replace(/^/gm, '    ');

/** Items between brackets, with an item to a line if they are wider than that. */
export function enclose(open: string, items: readonly string[], close: string, width: number): string {
  const short = `${open}${items.join(', ')}${close}`;
  if (items.length === 0 || (short.length <= width && !short.includes('\n'))) return short;
  return `${open}\n${items.map((item) => indent(`${item},`)).join('\n')}\n${close}`;
}

export const call = (name: string, ...args: string[]): string => enclose(`${name}(`, args, ')', WIDTH);

/** Words as an ASCII identifier that is not yet among `taken`, and is from now on. */
export function claimName(words: string, taken: Set<string>): string {
  const unaccented = words.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const base = unaccented
    .replace(/[^a-z0-9]+/g, '_')
    .slice(0, MAX_NAME_LENGTH)
    .replace(/^_|_$/g, '');
  let name = base;
  for (let number = 2; taken.has(name); number++) name = `${base}_${number}`;
  taken.add(name);
  return name;
}
