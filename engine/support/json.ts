import type { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { expectMerged } from './conflict-marks.ts';
import { conform } from './yaml.ts';

/** As JSON files are written in a workspace, to read well in a pull request. */
export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** `name` is the file that an error speaks of. */
export function parseJson<T>(text: string, name: string, schema: z.ZodType<T>, advice = ''): T {
  try {
    return conform(JSON.parse(text), name, schema);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    expectMerged(text, name);
    // The parser's own message may quote the file, which can hold a secret.
    const position = /at position (\d+)/.exec(error.message)?.[1];
    const where = position ? ` (line ${text.slice(0, Number(position)).split('\n').length})` : '';
    throw new TaskwrightError('bad-input', `${name} is not JSON${where}. ${advice}`.trim());
  }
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
