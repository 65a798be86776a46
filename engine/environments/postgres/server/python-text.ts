/** postgres-mcp answers with Python's own notation for values, so that is what solvers are used to reading. */

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };
const JSON_WORDS: Record<string, string> = {
  true: 'True',
  false: 'False',
  null: 'None',
  ',': ', ',
  ':': ': ',
};
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|[a-z]+|[,:]|\s+/g;

export const pythonString = (text: string): string => quoted(text, /[\\'\p{C}]|[^ \P{Z}]/gu);

export const pythonBytes = (bytes: Buffer): string => `b${quoted(bytes.toString('latin1'), /[\\']|[^ -~]/g)}`;

function quoted(text: string, unprintable: RegExp): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(unprintable, (character) => {
    if (character === "'") return quote === "'" ? "\\'" : character;
    const hex = Number(character.codePointAt(0)).toString(16);
    const [letter, digits] = hex.length <= 2 ? ['x', 2] : hex.length <= 4 ? ['u', 4] : ['U', 8];
    return ESCAPES[character] ?? `\\${letter}${hex.padStart(digits, '0')}`;
  });
  return quote + escaped + quote;
}

export function pythonFloat(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  const size = Math.abs(value);
  if (size >= 1e16 || (size > 0 && size < 1e-4))
    return value.toExponential().replace(/(?<=e[+-])(?=\d$)/, '0');
  return Number.isInteger(value) ? `${Object.is(value, -0) ? '-' : ''}${value}.0` : String(value);
}

export function pythonDecimal(text: string): string {
  const [, sign, zeros, first, rest] = /^(-?)0\.(0{6,})(\d)(\d*)$/.exec(text) ?? [];
  return `Decimal('${zeros ? `${sign}${first}${rest && `.${rest}`}E-${zeros.length + 1}` : text}')`;
}

/** Token by token, since parsing would reorder keys and round large numbers. */
export function pythonJson(json: string): string {
  return json.replace(JSON_TOKEN, (token) => {
    if (token.startsWith('"')) return pythonString(JSON.parse(token));
    if (/^-?\d/.test(token)) return /[.eE]/.test(token) ? pythonFloat(Number(token)) : token;
    return JSON_WORDS[token] ?? '';
  });
}
