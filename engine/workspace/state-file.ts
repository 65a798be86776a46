import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Document } from 'yaml';
import { z } from 'zod';
import { Hash, StateVersion } from '#shared/state.ts';
import { sha256 } from '../support/hash.ts';
import { byCodeUnit } from '../support/paths.ts';
import { readTyped } from '../support/text.ts';
import { parseYaml, readYaml, toYaml } from '../support/yaml.ts';
import type { Write } from './journal.ts';
import { STATE_FILE, STATES, stateFile, TRASH } from './layout.ts';

export const StoredParts = z.record(z.string(), z.object({ shape: z.string(), object: Hash }));
export type StoredParts = z.infer<typeof StoredParts>;

export const StoredVersion = StateVersion.extend({ parts: StoredParts });
export type StoredVersion = z.infer<typeof StoredVersion>;
export type NewVersion = Omit<StoredVersion, 'version'>;

export const StateFile = z
  .object({ env: z.string(), versions: z.array(StoredVersion).min(1) })
  // A merge can keep two people's captures under one number, by which bundles and the trash pick a version.
  .superRefine(({ versions }, context) => {
    const numbers = versions.map(({ version }) => version);
    const twice = numbers.find((number, at) => numbers.indexOf(number) !== at);
    if (twice !== undefined)
      context.addIssue(
        `two versions have the number ${twice}. Give the later one a number that no version has had. Tasks find their version by its digest.`,
      );
  });
export type StateFile = z.infer<typeof StateFile>;

/** `folder` is a state's, from the workspace's root. It may be in the trash. */
export const readStateFile = (root: string, folder: string): StateFile =>
  readYaml(readTyped(join(root, folder, STATE_FILE)), `${folder}/${STATE_FILE}`, StateFile);

export function digestOf(env: string, parts: StoredParts): string {
  const sorted = Object.entries(parts).sort(([a], [b]) => byCodeUnit(a, b));
  return sha256(JSON.stringify([env, sorted.map(([name, part]) => [name, part.shape, part.object])]));
}

export const findStateFile = (root: string, name: string): StateFile | undefined =>
  existsSync(join(root, stateFile(name))) ? readStateFile(root, `${STATES}/${name}`) : undefined;

/** Keeps the file's comments, and the keys that we do not know. */
export function planStateEdit(root: string, name: string, edit: (document: Document) => unknown): Write {
  const path = stateFile(name);
  const { document } = parseYaml(readTyped(join(root, path)), path);
  edit(document);
  return { path, content: document.toString({ lineWidth: 0 }) };
}

const lastNumberFile = (name: string): string => `${TRASH}/.last-versions/${name}`;

/** The highest number that a version has had, deleted or not. */
export function lastNumberOf(root: string, name: string): number {
  const file = lastNumberFile(name);
  const path = join(root, file);
  const retired = existsSync(path) ? readYaml(readTyped(path), file, z.int()) : 0;
  return Math.max(retired, ...(findStateFile(root, name)?.versions.map(({ version }) => version) ?? []));
}

/** Notes the highest number so far, which no later version may have again, whatever is deleted. */
export const planRetire = (root: string, name: string): Write => ({
  path: lastNumberFile(name),
  content: toYaml(lastNumberOf(root, name)),
});
