import type { Sensitive } from '#shared/scrub.ts';
import type { Wording } from '../../environments/wording.ts';
import { bare } from './checksums.ts';
import { isNamesake } from './namesakes.ts';

/** One value that was found. Its spellings all lead to it. */
export interface Value {
  kind: Sensitive;
  /** As it was first seen. */
  text: string;
  key: string;
}

export interface Hit {
  value: Value;
  start: number;
  end: number;
}

/** These scripts put no space between words, so each character counts as one. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const IN_WORD = String.raw`(?![${UNSPACED}])[\p{L}\p{M}\p{N}]`;
const WORD = new RegExp(`[${UNSPACED}]|(?:${IN_WORD})+`, 'gu');
const CUT_SHORT = new RegExp(String.raw`^(?:${IN_WORD}){2}|^\d\.\d`, 'u');
const LOWER_CASE = /^\p{Ll}+$/u;
const NUMBERS: readonly Sensitive[] = ['card', 'iban', 'national-id', 'phone'];

/** Lower case, with every character in its place. */
const fold = (text: string): string => text.replaceAll('İ', 'i').toLowerCase();

/** The text to search. The `n` of a `\n` is no part of the word after it, and must never be replaced. */
export const searchable = ({ text, escaped }: Wording): string =>
  escaped ? text.replace(/\\./g, (pair) => (/[nrt]/.test(pair) ? ' \n' : pair)) : text;

export const keyOf = (kind: Sensitive, text: string): string =>
  kind === 'secret' ? text : fold(NUMBERS.includes(kind) ? bare(text) : text.normalize());

/** The values found anywhere in a state, to be looked for everywhere in it, in one pass over each text. */
export class Lexicon {
  readonly #values = new Map<string, Value>();
  /** By folded spelling. */
  readonly #spellings = new Map<string, Value>();
  /** By a spelling's first word: how far before that word it starts, and its length. The longest first. */
  readonly #spans = new Map<string, [lead: number, length: number][]>();
  readonly #lowerCase = new Set<string>();

  values(): Value[] {
    return [...this.#values.values()];
  }

  add(kind: Sensitive, text: string): void {
    if (LOWER_CASE.test(text)) this.#lowerCase.add(text);
    if (this.#spellings.has(fold(text))) return;
    const key = keyOf(kind, text);
    const value = this.#values.get(`${kind} ${key}`) ?? { kind, text, key };
    this.#values.set(`${kind} ${key}`, value);
    for (const spelling of spellingsOf(kind, text)) this.#learn(fold(spelling), value);
  }

  /** Whole words only, the longest first, and none overlapping. */
  *hitsIn(wording: Wording, wanted: (value: Value) => boolean = () => true): Generator<Hit> {
    const text = fold(searchable(wording));
    let reached = 0;
    for (const { 0: word, index } of text.matchAll(WORD)) {
      for (const [lead, length] of this.#spans.get(word) ?? []) {
        const [start, end] = [index - lead, index - lead + length];
        const value = start >= reached && end <= text.length && this.#spellings.get(text.slice(start, end));
        if (!value || !wanted(value) || CUT_SHORT.test(text.slice(end - 1, end + 2))) continue;
        if (!this.#isMeant(value, wording, start, end)) continue;
        yield { value, start, end };
        reached = end;
        break;
      }
    }
  }

  /** The hit's column, if the name there may be only part of something else's. */
  namesakeColumn(wording: Wording, { value, start, end }: Hit): string | undefined {
    const isName = (word: string): boolean => this.#spellings.has(fold(word.replace(/['’]s$/, '')));
    return value.kind === 'name' && isNamesake(wording, start, end, isName)
      ? wording.table?.column
      : undefined;
  }

  /** "will" and "brown" are words unless a field had them so, and the digits after a decimal point are nobody's. */
  #isMeant({ kind }: Value, { text, role }: Wording, start: number, end: number): boolean {
    if (/^\d\.\d$/.test(text.slice(Math.max(0, start - 2), start + 1))) return false;
    const written = text.slice(start, end);
    return kind !== 'name' || role === 'name' || !LOWER_CASE.test(written) || this.#lowerCase.has(written);
  }

  #learn(spelling: string, value: Value): void {
    const [first] = spelling.matchAll(WORD);
    if (!first || this.#spellings.has(spelling)) return;
    this.#spellings.set(spelling, value);
    const spans = this.#spans.get(first[0]) ?? [];
    if (spans.some(([lead, length]) => lead === first.index && length === spelling.length)) return;
    spans.push([first.index, spelling.length]);
    this.#spans.set(
      first[0],
      spans.sort((a, b) => b[1] - a[1]),
    );
  }
}

/** A value as other files, and the names of files, may write it. */
function spellingsOf(kind: Sensitive, text: string): string[] {
  if (NUMBERS.includes(kind)) return bare(text).length >= 9 ? [text, bare(text)] : [text];
  if (kind !== 'name' && kind !== 'text') return [text];
  const escaped = text.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const words = text.split(/,? /);
  const turned =
    kind === 'name' && words.length === 2
      ? [words.join(' '), words.toReversed().join(' '), words.toReversed().join(', ')]
      : [];
  const joined = ['_', '-', '.'].map((joint) => words.join(joint));
  return [text, text.normalize('NFC'), text.normalize('NFD'), escaped, ...turned, ...joined];
}
