import type { Wording } from '../../environments/wording.ts';
import { isAboutPeople } from './fields.ts';

const BEFORE = /(\p{Lu}[\p{L}'’]+) $/u;
const AFTER = /^[ -](\p{Lu}[\p{L}'’]+)/u;
/** A sentence has a word in lower case that is longer than "the" or "van". */
const SENTENCE = /(?<![\p{L}'’])\p{Ll}{4}/u;
/** What stands before a person. */
const ADDRESS =
  /^(mrs?|ms|miss|dr|prof|dear|hi|hello|thanks|call|ask|tell|meet|email|phone|pay|remind|contact|visit|invite|with|for|from|to|by)$/i;

/**
 * Whether a first or a last name may be only part of something else's name, as in "Speed King" and "Steve Harris".
 * That is believed only in a table that has nothing to do with people, and beside a word that is nobody's name.
 * "Refund Steve" looks no different, so only a person's choice of the column spares it.
 */
export function isNamesake(
  { text, table }: Wording,
  start: number,
  end: number,
  isName: (word: string) => boolean,
): boolean {
  if (!table || /\s/.test(text.slice(start, end))) return false;
  const before = BEFORE.exec(text.slice(Math.max(0, start - 40), start))?.[1];
  const beside = [before ?? [], AFTER.exec(text.slice(end))?.[1] ?? []].flat();
  if (beside.length === 0 || beside.some(isName) || ADDRESS.test(before ?? '')) return false;
  return !/^['’]s\b/.test(text.slice(end)) && !SENTENCE.test(text) && !isAboutPeople(table.context);
}
