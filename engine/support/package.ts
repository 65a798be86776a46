import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findAbove } from './paths.ts';

// Searched for, because the source and the bundle lie at different depths.
const root = findAbove(dirname(fileURLToPath(import.meta.url)), 'package.json') ?? '';

/** A file that ships with Taskwright. */
export const packagePath = (...parts: string[]): string => join(root, ...parts);

export const VERSION: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;

/** A file's text, with each `{{name}}` that is among `values` filled in. */
export function readFilled(path: string, values: Record<string, string> = {}): string {
  return readFileSync(path, 'utf8').replace(/\{\{(\w+)\}\}/g, (whole, key: string) =>
    Object.hasOwn(values, key) ? (values[key] ?? whole) : whole,
  );
}

/** Writes each file of a folder into `destination`, filled in. */
export function writeFilled(folder: string, destination: string, values?: Record<string, string>): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (!entry.isFile()) continue;
    // A checkout on Windows may have changed the line ends, which no shell forgives.
    const text = readFilled(join(folder, entry.name), values).replaceAll('\r\n', '\n');
    writeFileSync(join(destination, entry.name), text);
  }
}

/** A file from `templates/`. */
export const readTemplate = (name: string, values?: Record<string, string>): string =>
  readFilled(packagePath('templates', name), values);
