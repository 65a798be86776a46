import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder that lasts as long as the test. A name that ends in "/" is an empty folder. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'taskwright-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return writeFiles(root, files);
}

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (!name.endsWith('/')) writeFileSync(path, content);
  }
  return root;
}

export const fileWith = (name, content) => join(folderWith({ [name]: content }), name);

/** All that must survive a round trip, by path. `tick` is the precision of times, in microseconds. */
export function describeFolder(root, { tick = 1 } = {}) {
  const entries = readdirSync(root, { recursive: true }).map((path) => {
    const stats = lstatSync(join(root, path), { bigint: true });
    const modified = Number(stats.mtimeNs / (1000n * BigInt(tick)));
    if (stats.isDirectory()) return [`${path}/`, { modified }];
    const executable = (stats.mode & 0o100n) !== 0n;
    return [path, { bytes: readFileSync(join(root, path), 'latin1'), executable, modified }];
  });
  return Object.fromEntries(entries);
}

/** The files that a workspace would commit. */
export function storedFiles(root) {
  const stored = Object.entries(describeFolder(root)).filter(([path]) => !/^\.taskwright\/|\/$/.test(path));
  return Object.fromEntries(stored.map(([path, { bytes }]) => [path, bytes]));
}
