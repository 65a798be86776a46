/** Finds the values that a text mentions. `answer_helpers.py` reads a reply in the same way. */
import type { Span } from '#shared/rule.ts';

export interface Mention extends Span {
  /** A `code` mixes letters, digits and marks, as an id or an address does. `text` is any other words. */
  kind: 'number' | 'date' | 'path' | 'code' | 'name' | 'yes-no' | 'text';
  /** As it is spelt. A number is without its currency and unit. */
  text: string;
}

const MONTH =
  '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)';
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const NUMBER_WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const UNIT = /^(?:[KMG]i?B|GBP|USD|EUR)$/;
const WORD = String.raw`[\p{L}\p{N}_]`;
const END = `(?!${WORD}|[-./:@]${WORD})`;
/** The mark that ends C++, F# or B+. A minus is one only after a grade or a blood group. */
export const SIGN = String.raw`(?:(?<=\p{L})\+\+?|(?<=(?<!\w)\p{L})#|(?<=(?<![\w-])[A-FO]{1,3})[-−])(?!${WORD}|[-+#])`;
const LAST_SIGN = new RegExp(`${SIGN}$`, 'u');
const CAPITALISED = String.raw`\p{Lu}[\p{L}\p{M}]*(?:[-'’](?!s\b)\p{L}+)*${END}(?:${SIGN})?`;

/** Where two could start at one place, the earlier wins. */
const PATTERNS: [Mention['kind'], string][] = [
  [
    'date',
    String.raw`(?:\d{4}-\d\d-\d\d|(?:${DAY} (?:of )?)?${MONTH},? \d{4}|${MONTH} ${DAY},? \d{4})${END}`,
  ],
  [
    'number',
    String.raw`[-−]?(?:(?<=[-−])[$£€¥])?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:${END}|(?=[kKMG]i?B\b))`,
  ],
  ['number', `(?:${NUMBER_WORDS.filter((word) => word !== 'one').join('|')})${END}`],
  [
    'yes-no',
    String.raw`(?:[Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE)(?=[*\x60"]*(?:[,.;:!]|\s[-–—(]|\s*$|\n))`,
  ],
  ['code', String.raw`[\w.+-]+@[\w.-]*\w|\d+(?:/\d+)+${END}`],
  [
    'path',
    String.raw`(?:\{\{\w+\}\}|[\p{L}\p{N}_.~-])*(?:(?:/[\p{L}\p{N}_.-]*${WORD})+/?|${WORD}(?:/|\.\p{L}\w{1,7}))${END}`,
  ],
  ['code', String.raw`(?=(?:${WORD}|[-.:](?=${WORD}))*?[\d_])${WORD}+(?:[-.:]${WORD}+)*`],
  ['name', `${CAPITALISED}(?: (?:(?:van|von|de|der|da|&) )*${CAPITALISED})*`],
];
const MENTION = new RegExp(`(?<!${WORD})(?:${PATTERNS.map(([, source]) => `(${source})`).join('|')})`, 'gu');

/** Words that carry no answer of their own. */
const FILLERS = new Set(
  `a about above across after all also altogether an and answer are as at average based be been before below both but by
  called checked checking combined come comes complete completed contains count counted did do does done each final finally
  finished following for found from had has have here i in is it its let looking my named now number of ok okay on one only
  overall requested result results so successfully sum sure task that the their them then there these they this those to
  total was we were which who with you your cause correct culprit name reason value winner`.split(/\s+/),
);

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
export const isFiller = (word: string): boolean => FILLERS.has(word.toLowerCase().replace(/['’].*/, ''));

export const signOf = (text: string): string => LAST_SIGN.exec(text)?.[0].replace('−', '-') ?? '';

export function mentionsIn(text: string): Mention[] {
  return [...text.matchAll(MENTION)].flatMap((match): Mention[] => {
    const [kind] = PATTERNS[match.slice(1).findIndex((group) => group !== undefined)] ?? [];
    const end = match.index + match[0].length;
    let start = match.index;
    if (kind === 'name') {
      for (const word of match[0].split(' ')) {
        if (!isFiller(word)) break;
        start += word.length + 1;
      }
    }
    const numbersALine = /(?:^|\n) *$/.test(text.slice(0, start)) && /^\d+[.)] +\S/.test(text.slice(start));
    const isUnit = kind === 'name' && UNIT.test(match[0]);
    return kind && start < end && !numbersALine && !isUnit
      ? [{ kind, text: text.slice(start, end), start, end }]
      : [];
  });
}

/** The same for two spellings of one value. */
export function keyOf({ kind, text }: Pick<Mention, 'kind' | 'text'>): string {
  if (kind === 'number') {
    const spelt = NUMBER_WORDS.indexOf(text);
    return String(spelt < 0 ? Number(text.replace('−', '-').replace(/[^-\d.]/g, '')) : spelt);
  }
  if (kind === 'date') {
    const time = Date.parse(`${text.replace(/(?<=\d)(?:st|nd|rd|th)| of/g, '')} UTC`);
    if (!Number.isNaN(time)) return new Date(time).toISOString();
  }
  if (kind === 'yes-no') return String(/^[yt]/i.test(text));
  return wordsOf(text.replace(/^\{\{root\}\}/, '')).join(' ') + signOf(text);
}
