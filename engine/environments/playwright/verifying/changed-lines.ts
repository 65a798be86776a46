import { diffArrays } from 'diff';
import { escapePattern } from '../../../support/patterns.ts';

/** As in `expect_line`, it stands for any text. */
const ANY = '…';
const MONTH =
  '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep|Oct(?:ober)?|(?:Sept|Nov|Dec)(?:ember)?)\\.?';
const WEEKDAY = '(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs?)?|Fri|Sat(?:ur)?|Sun)(?:day)?';
const DAY = '(?:[0-2]?\\d|3[01])(?:st|nd|rd|th)?';
/** Two replays in one minute agree on these, and one on another day would not. */
const TIME = new RegExp(
  [
    String.raw`\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?`,
    String.raw`\d\d?[/.]\d\d?[/.]\d{2,4}`,
    String.raw`(?:${WEEKDAY},? )?(?:${DAY} ${MONTH}|${MONTH} ${DAY})(?:,? \d{4})?`,
    String.raw`\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?`,
    String.raw`(?:\d+|an?|a few|less than \w+) (?:second|minute|hour|day|week|month|year)s? ago|[Jj]ust now`,
  ]
    .map((pattern) => `\\b(?:${pattern})\\b`)
    .join('|'),
  'g',
);

export interface LineCount {
  line: string;
  times: number;
}

export interface Readings {
  /** One page's lines, on fresh copies and after replays that are all right. */
  before: string[][];
  after: string[][];
  /** What the instruction and the steps spell out. A date in it is no accident. */
  given: string;
}

/** The lines that all replays show equally often, and fresh copies do not. What varies in one is left open. */
export function changedLines({ before, after, given }: Readings): LineCount[] {
  const timeless = (line: string): string =>
    line.replace(TIME, (time) => (given.includes(time) ? time : ANY));
  const onlyIn = ([own = [], ...alike]: string[][], others: string[][]): string[] => {
    const fresh = (lines: string[]): string[] =>
      lines.filter((line) => timesIn(lines, line) > timesIn(others[0] ?? [], line)).map(timeless);
    const partners = alike.map(fresh);
    return fresh(own).map((line) => partners.reduce(commonWith, line));
  };
  const lines = new Set([...onlyIn(after, before), ...onlyIn(before, after)]);
  return [...lines].flatMap((line) => {
    const matching = matcher(line);
    const [was, is] = [before, after].map((each) => new Set(each.map((all) => all.filter(matching).length)));
    const [times = 0] = is ?? [];
    const isSteady = was?.size === 1 && is?.size === 1 && /[\p{L}\p{N}]/u.test(line);
    return isSteady && !was.has(times) ? [{ line, times }] : [];
  });
}

const timesIn = (lines: string[], line: string): number => lines.filter((each) => each === line).length;

export function matcher(line: string): (other: string) => boolean {
  const parts = line.split(ANY).map((part) => escapePattern(part.trim()));
  const pattern = new RegExp(`^${parts.join('.*')}$`);
  return (other) => pattern.test(other);
}

/** What a line shares with the one that is most like it. */
function commonWith(line: string, others: string[]): string {
  if (others.some(matcher(line))) return line;
  const versions = others.map((other) =>
    diffArrays(line.split(' '), other.split(' '))
      .flatMap(({ added, removed, value }) => (added || removed ? [ANY] : value))
      .filter((word, at, all) => word !== ANY || all[at - 1] !== ANY),
  );
  const shared = (words: string[]): number => words.filter((word) => word !== ANY).length;
  return versions.toSorted((a, b) => shared(b) - shared(a))[0]?.join(' ') ?? line;
}
