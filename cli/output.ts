import { stripVTControlCharacters } from 'node:util';
import picocolors from 'picocolors';
import type { Progress } from '#shared/job.ts';

export const colours = picocolors.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);

const TONES: Record<string, (text: string) => string> = {
  pass: colours.green,
  valid: colours.green,
  approved: colours.green,
  warn: colours.yellow,
  draft: colours.yellow,
  fail: colours.red,
  error: colours.red,
  invalid: colours.red,
  skipped: colours.dim,
};

/** A verdict or a status, in its colour. */
export const toned = (word: string): string => (TONES[word] ?? String)(word);

/** Names and messages come from states and verifiers, so only our own colours may reach the terminal. */
function harmless(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being removed.
  return text.replace(/\x1b(?!\[(3\d|22|1|2)m)|[\x00-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f]/g, '?');
}

export function printLines(lines: readonly string[]): void {
  for (const line of lines) process.stdout.write(`${harmless(line)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function printNote(message: string): void {
  process.stderr.write(`${harmless(message)}\n`);
}

export function printError(message: string): void {
  printNote(`taskwright: ${message}`);
}

export function table(rows: readonly string[][], head?: string[]): string[] {
  const all = head ? [head.map(colours.dim), ...rows] : rows;
  const width = (cell = ''): number => stripVTControlCharacters(cell).length;
  const widths =
    all[0]?.map((_, column) => all.reduce((most, row) => Math.max(most, width(row[column])), 0)) ?? [];
  return all.map((row) =>
    row
      .map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - width(cell)))
      .join('  ')
      .trimEnd(),
  );
}

export const indent = (lines: readonly string[], by = 2): string[] =>
  lines.flatMap((line) => line.split('\n')).map((line) => ' '.repeat(by) + line);

const BAR_WIDTH = 20;
const LOG_EVERY_MS = 2000;

/** On a terminal, one line that is redrawn. In a log, a new line now and then. */
export class ProgressLine implements Disposable {
  static #holds = 0;
  #loggedAt = performance.now();
  #logged = '';

  /** Clears the line, and draws none until this is disposed of: it would wipe out a question. */
  static hold(): Disposable {
    new ProgressLine()[Symbol.dispose]();
    ProgressLine.#holds++;
    return { [Symbol.dispose]: () => void ProgressLine.#holds-- };
  }

  readonly show = ({ message, done, total }: Progress): void => {
    if (ProgressLine.#holds > 0) return;
    const counted = done === undefined ? '' : total ? ` ${done}/${total}` : ` ${done}`;
    if (process.stderr.isTTY) {
      const bar = total
        ? `${'█'.repeat(Math.round((BAR_WIDTH * (done ?? 0)) / total)).padEnd(BAR_WIDTH, '░')} `
        : '';
      process.stderr.write(
        `\r\x1b[K${harmless(bar + message + counted).slice(0, (process.stderr.columns || 80) - 1)}`,
      );
    } else if (performance.now() - this.#loggedAt > LOG_EVERY_MS && message + counted !== this.#logged) {
      this.#loggedAt = performance.now();
      this.#logged = message + counted;
      printNote(this.#logged);
    }
  };

  [Symbol.dispose](): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
