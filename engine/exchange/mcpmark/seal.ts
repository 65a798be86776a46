import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../support/hash.ts';
import { isObject, toJson } from '../../support/json.ts';
import { byCodeUnit } from '../../support/paths.ts';
import { readRevisions } from '../../workspace/revisions.ts';
import type { TaskFiles, TaskFolder } from '../../workspace/task-folder.ts';
import { isCategoryFile, only, readFiles } from './files.ts';
import { META, objectIn } from './meta.ts';

// The export of a task that was written here lists its files' hashes in its meta.json. So any clone of the
// workspace can tell what has been edited in the checkout.

const SEAL = 'taskwright_files';
const HASH_LENGTH = 16;

const short = (hash: string): string => hash.slice(0, HASH_LENGTH);

const withLf = (bytes: Buffer): Buffer =>
  Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');

/** A meta.json without its seal, and the seal. */
function split(bytes: Buffer | undefined): { meta: { meta_data: object }; sealed: Record<string, unknown> } {
  const meta = objectIn(bytes) ?? {};
  const { [SEAL]: sealed, ...rest } = isObject(meta.meta_data) ? meta.meta_data : {};
  return { meta: { ...meta, meta_data: rest }, sealed: isObject(sealed) ? sealed : {} };
}

const hashesOf = (files: TaskFiles): [name: string, hash: string][] =>
  [...files]
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([name, bytes]) => [name, short(sha256(name === META ? toJson(split(bytes).meta) : bytes))]);

export function seal(folder: string): void {
  const { meta } = split(readFileSync(join(folder, META)));
  const hashes = Object.fromEntries(hashesOf(readFiles(folder, { inCategory: false })));
  writeFileSync(join(folder, META), toJson({ ...meta, meta_data: { ...meta.meta_data, [SEAL]: hashes } }));
}

/** The files of an export that are not as it wrote them, and that neither the task nor a revision of it has. */
export function editsIn(folder: string, task: TaskFolder): string[] {
  const files = only(readFiles(folder), (name) => !isCategoryFile(name) || task.files.has(name));
  const { sealed } = split(files.get(META));
  // git may have checked the export out with Windows' line ends.
  const plain = new Map(hashesOf(new Map(Array.from(files, ([name, bytes]) => [name, withLf(bytes)]))));
  const changed = hashesOf(files).filter(
    ([name, hash]) => sealed[name] !== hash && sealed[name] !== plain.get(name),
  );
  if (changed.length === 0) return [];
  const kept = [
    Object.fromEntries(hashesOf(task.files)),
    ...readRevisions(task.path).map((each) => each.files),
  ];
  return changed
    .filter(([name, hash]) => !kept.some((hashes) => short(String(hashes[name])) === hash))
    .map(([name]) => name);
}
