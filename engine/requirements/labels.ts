import { plain } from './words.ts';

const MAX_WORDS = 6;
/** In a program, a colon or an equals sign marks no label. */
const PROGRAM = /\.(py|[cm]?[jt]sx?|java|kt|go|rs|rb|php|c|h|cpp|cs|swift|sh|sql|css|html?)$/i;
const KEY = /"((?:[^"\\\n]|\\.){1,60})"\s*:/g;
const LABEL = /^[\s>*_-]*(\p{L}[^:=\n,|"`]{0,59}?)[*_]*\s*(?::[*_]*(?:\s|$|\d)|=)/u;
const HEADING = /^(?:#{1,6} +(.+?)[ #]*|\[([\w .-]+)\]\s*)$/;
const TABLE_RULE = /^\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)+\|?\s*$/;

export const isShort = (text: string): boolean =>
  /\p{L}/u.test(text) && plain(text).split(' ').length <= MAX_WORDS;

/** The words in a text that name things, and are not values: headers, headings, keys and labels. */
export function labelsIn(text: string, path = ''): string[] {
  if (PROGRAM.test(path)) return [];
  const lines = text.split(/\r?\n/);
  const found = /\.[ct]sv$/i.test(path)
    ? headerOf(lines[0] ?? '')
    : lines.flatMap((line, index) => {
        if (TABLE_RULE.test(lines[index + 1] ?? '')) return line.split('|');
        const keys = Array.from(line.matchAll(KEY), ([, key = '']) => key);
        if (keys.length > 0) return keys;
        const heading = HEADING.exec(line);
        const rest = heading?.[1] ?? heading?.[2];
        return LABEL.exec(rest ?? line)?.[1] ?? rest ?? [];
      });
  return [...new Set(found.map((label) => label.trim().replace(/^["*_`]+|["*_`]+$/g, '')))].filter(isShort);
}

/** A first row with a number in it is data. */
function headerOf(line: string): string[] {
  const cells = line.split(/[,;\t]/);
  return cells.some((cell) => /^\W*\d[\d.\W]*$/.test(cell)) ? [] : cells;
}
