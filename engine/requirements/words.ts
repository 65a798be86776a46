import { escapePattern } from '../support/patterns.ts';

const COMMON = new Set(
  `a about after all also an and any are as at be been before but by can check content csv directory do does
  each every expect expected file folder for from has have if in into is it its json md must new no not of on
  one only or our please should so test that the their them then there these they this to txt up verify was
  we what when which will with you your`.split(/\s+/),
);

/** Lower case, with whatever is no letter or digit as one space: `Total_Due:` and "total due" are the same. */
export const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<=..[^su])s$/, '');

/** Crude, and enough to make "moved", "moves" and "moving" one word. */
export const stem = (word: string): string => singular(word).replace(/(?<=...)(ing|ed|e)$/, '');

/** The stems of the words that tell one text from another. */
export function keywordsOf(text: string): Set<string> {
  const words = plain(text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).split(' ');
  const telling = words.filter((word) => word !== '' && !COMMON.has(word) && !COMMON.has(singular(word)));
  return new Set(telling.map(stem));
}

export const countShared = (a: ReadonlySet<string>, b: ReadonlySet<string>): number =>
  [...a].filter((word) => b.has(word)).length;

/** From 0 to 1. */
export const likeness = (a: ReadonlySet<string>, b: ReadonlySet<string>): number =>
  (2 * countShared(a, b)) / (a.size + b.size || 1);

/** What may be a token or a password. A report must not repeat one. */
const SECRET = /(?<=:\/\/)\S+(?=@)|(?=[\w+=-]*\d)[\w+=-]{20,}/g;

/** On one line, and cut to a length that a message can hold. */
export function excerpt(text: string, most = 120): string {
  const line = text.replace(SECRET, '…').replace(/\s+/g, ' ').trim();
  return line.length > most ? `${line.slice(0, most - 1)}…` : line;
}

/** Whether a text has a name as a whole word, in any case. */
export function mentions(text: string, name: string): boolean {
  const escaped = escapePattern(name);
  return new RegExp(`(?<![\\p{L}\\p{N}_])${escaped}(?![\\p{L}\\p{N}_])`, 'iu').test(text);
}
