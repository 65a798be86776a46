import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { z } from 'zod';
import { rename } from '../support/rename.ts';
import { ifPresent } from '../support/system-errors.ts';
import type { Scratch } from './scratch.ts';

/** Where a task's chat and proposals are kept: on this machine, and out of git. */
export const localPath = (scratch: Scratch, task: string, ...parts: string[]): string =>
  scratch.path('agent', task, ...parts);

/** A file that is damaged is set aside as `NAME.broken`, so that it neither blocks the agent nor is lost. */
export function readLocal<T>(path: string, schema: z.ZodType<T>): T | undefined {
  const text = ifPresent(() => readFileSync(path, 'utf8'));
  if (text === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    rename(path, `${path}.broken`);
    return undefined;
  }
}

/** A kill leaves the old file or the new one. */
export function writeLocal(scratch: Scratch, path: string, value: unknown): void {
  writeLocalText(scratch, path, JSON.stringify(value));
}

export function writeLocalText(scratch: Scratch, path: string, text: string): void {
  using stage = scratch.temporary('local');
  const staged = join(stage.path, 'file');
  writeFileSync(staged, text, { flush: true });
  mkdirSync(dirname(path), { recursive: true });
  rename(staged, path);
}
