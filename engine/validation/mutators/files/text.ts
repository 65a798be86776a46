import { diffArrays } from 'diff';
import { groupBy } from '../../../support/collections.ts';
import type { Draw } from '../../../support/draw.ts';
import { asRead } from '../../../verifiers/rules/values.ts';

/** An edit that is larger than this, in lines, is taken as a new text. */
const MAX_EDIT = 500;
const MAX_LINES = 200;
/** Only the start of a longer line is changed. */
const MAX_COLUMNS = 4000;
const BOM = '\ufeff';

/** A line that says something: not a blank, a rule, a bracket or a comment. */
export interface Line {
  /** From 0. */
  at: number;
  text: string;
  /** The same, with spaces over what carries no meaning. */
  said: string;
}

/** Lines that the solution put at `at`, and those that they replaced. */
export interface Hunk {
  at: number;
  added: string[];
  removed: string[];
}

/** A word, a number or a cell. */
export interface Token {
  line: Line;
  start: number;
  text: string;
}

/** A text that the solution wrote or edited, with "\n" line ends and no BOM. */
export class OutputText {
  readonly path: string;
  readonly text: string;
  readonly rows: string[];
  /** What it held at first, if it was there. */
  readonly before: string | undefined;
  readonly #stored: string;
  #lines: Line[] | undefined;
  #hunks: Hunk[] | undefined;

  constructor(path: string, stored: string, before: string | undefined) {
    this.path = path;
    this.text = asRead(stored);
    this.rows = this.text.split('\n');
    this.before = before === undefined ? undefined : asRead(before);
    this.#stored = stored;
  }

  get lines(): Line[] {
    this.#lines ??= linesOf(this.path, this.rows);
    return this.#lines;
  }

  /** None for a new text. */
  get hunks(): Hunk[] {
    this.#hunks ??= this.before === undefined ? [] : hunksOf(this.before.split('\n'), this.rows);
    return this.#hunks;
  }

  /** The lines that are the solution's own. */
  get written(): Line[] {
    return this.hunks.length === 0 ? this.lines : this.lines.filter((line) => this.#isEdited(line));
  }

  /** The lines that an edit left alone. */
  get kept(): Line[] {
    return this.hunks.length === 0 ? [] : this.lines.filter((line) => !this.#isEdited(line));
  }

  /** The text with `count` rows replaced. */
  spliced(at: number, count: number, rows: readonly string[] = []): string {
    return [...this.rows.slice(0, at), ...rows, ...this.rows.slice(at + count)].join('\n');
  }

  /** Another text as this file would hold it: with its BOM and its line ends, unless it brings its own. */
  stored(text: string): string {
    const bom = this.#stored.startsWith(BOM) && !text.startsWith(BOM) ? BOM : '';
    if (text.includes('\r') || !this.#stored.includes('\r')) return bom + text;
    const ends = this.#stored.match(/\r\n?|\n/g) ?? [];
    const byRow = groupBy(ends.keys(), (at) => this.rows[at] ?? '');
    let at = -1;
    const ended = text.replace(/([^\n]*)\n/g, (_, row: string) => {
      at++;
      const was = this.rows[at] === row ? at : (byRow.get(row)?.[0] ?? at);
      return row + (ends[was] ?? ends.at(-1));
    });
    return bom + ended;
  }

  #isEdited({ at }: Line): boolean {
    return this.hunks.some((hunk) => at >= hunk.at && at < hunk.at + hunk.added.length);
  }
}

/** Shuffled, but the last and the first come first: a total or a header is the likeliest to go unchecked. */
export function someLines(lines: readonly Line[], draw: Draw): Line[] {
  return [...new Set([...lines.slice(-1), ...lines.slice(0, 1), ...draw.sample(lines, MAX_LINES)])];
}

export function tokensIn(line: Line, pattern: RegExp): Token[] {
  return Array.from(line.said.matchAll(pattern), ({ 0: text, index }) => ({ line, start: index, text }));
}

/** One token of each column and label, before a second of any. */
export function someTokens(lines: readonly Line[], pattern: RegExp, draw: Draw): Iterable<Token> {
  const tokens = someLines(lines, draw).flatMap((line) => draw.sample(tokensIn(line, pattern), 20));
  return draw.varied(tokens, ({ line, start }) => {
    const before = line.said.slice(0, start);
    const label = /([^,:=|\t]*)[:=][^,:=|\t]*$/.exec(before.slice(-80))?.[1]?.trim();
    const edge = line === lines[0] ? 'first' : line === lines.at(-1) ? 'last' : '';
    return label ?? `${edge} ${before.split(/[,;|\t]/).length}`;
  });
}

export function linesOf(path: string, rows: readonly string[]): Line[] {
  const silent = SILENT.filter(([files]) => files.test(path)).map(([, pattern]) => pattern);
  return rows.flatMap((text, at) => {
    const blanked = (rest: string, pattern: RegExp): string =>
      rest.replace(pattern, (found) => ' '.repeat(found.length));
    const said = silent.reduce(blanked, text.slice(0, MAX_COLUMNS));
    return /[\p{L}\p{N}]/u.test(said) ? [{ at, text, said }] : [];
  });
}

/** What can change, in which files, and leave the meaning as it was. */
const SILENT: [files: RegExp, pattern: RegExp][] = [
  [/./, /\{\{[\w:]+\}\}/g],
  [/\.(ya?ml|toml|ini|cfg|conf|env|py|sh)$/i, /(^|\s)#.*/g],
  [/\.(json[c5]?|[cm]?[jt]sx?)$/i, /(^|\s)\/\/.*/g],
  [/\.(md|markdown|html?|xml)$/i, /<!--.*?-->/g],
  [/\.(md|markdown)$/i, /^\s*(\d+[.)]\s|```.*)/g],
];

function hunksOf(before: string[], after: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let at = 0;
  let open: Hunk | undefined;
  for (const { added, removed, value } of diffArrays(before, after, { maxEditLength: MAX_EDIT }) ?? []) {
    if (added || removed) {
      if (!open) {
        open = { at, added: [], removed: [] };
        hunks.push(open);
      }
      open[added ? 'added' : 'removed'].push(...value);
    } else {
      open = undefined;
    }
    if (!removed) at += value.length;
  }
  return hunks;
}
