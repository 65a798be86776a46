import type { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { expectMerged } from './conflict-marks.ts';
import { conform } from './yaml.ts';

const MOST_SEARCHED = 1_000_000;

/** As JSON files are written in a workspace, to read well in a pull request. */
export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** `name` is the file that an error speaks of. */
export function parseJson<T>(text: string, name: string, schema: z.ZodType<T>, advice = ''): T {
  try {
    return conform(JSON.parse(text), name, schema);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    expectMerged(text, name);
    throw new TaskwrightError('bad-input', `${name} is not JSON${causeOf(error, text)}. ${advice}`.trim());
  }
}

/** What editors and other languages allow, outside a string. */
const SLIPS: [RegExp, string][] = [
  [/^```/m, 'a Markdown fence'],
  [/(?<!\S)(\/[/*]|#)/, 'a comment'],
  [/,\s*[}\]]/, 'a comma after the last item'],
  [/\b(NaN|Infinity|True|False|None)\b/, 'a value as Python writes it'],
  [/['“”]/, 'a quote that is not a plain "'],
  [/\u00a0/, 'a non-breaking space'],
];

/** The parser's own message may quote the file, which can hold a secret. It often gives no position. */
function causeOf({ message }: SyntaxError, text: string): string {
  if (!text.trim()) return ': it is empty';
  const lineAt = (index: number): number => text.slice(0, index).split('\n').length;
  const position = Number(/at position (\d+)/.exec(message)?.[1] ?? Infinity);
  // In a file that was cut short, the last string is open, and may hold anything.
  const isCut = /end of JSON|Unterminated/.test(message);
  if (!isCut && text.length <= MOST_SEARCHED && /^\s*[[{`/#]/.test(text)) {
    const bare = text.replace(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g, (quoted) => '0'.repeat(quoted.length));
    for (const [pattern, slip] of SLIPS) {
      const index = bare.search(pattern);
      if (index >= 0 && index <= position) return `: line ${lineAt(index)} has ${slip}`;
    }
  }
  return position === Infinity ? '' : ` (line ${lineAt(position)})`;
}

/** Undefined for a text that is not JSON of that form. */
export function ifJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
