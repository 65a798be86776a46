import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : findRoot(dirname(folder));
}

// Searched for, because the source and the bundle lie at different depths.
const root = findRoot(dirname(fileURLToPath(import.meta.url)));

/** A file that ships with Taskwright. */
export const packagePath = (...parts: string[]): string => join(root, ...parts);

export const VERSION: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;

/** A file from `templates/`, with each `{{name}}` that is among `values` filled in. */
export function readTemplate(name: string, values: Record<string, string> = {}): string {
  const text = readFileSync(packagePath('templates', name), 'utf8');
  return text.replace(/\{\{(\w+)\}\}/g, (whole, key: string) =>
    Object.hasOwn(values, key) ? (values[key] ?? whole) : whole,
  );
}
