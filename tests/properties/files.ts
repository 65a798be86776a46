import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { mkdir, move, write } from '../support/engine.ts';
import { describeFolder, folderWith } from '../support/folders.ts';
import { document, fileName, files, pick, some } from './values.ts';

const pathsOf = (state) => state.map(([path]) => path.replace(/\/$/, ''));
const filesOf = (state) => state.flatMap(([path]) => (path.endsWith('/') ? [] : [path]));

export const filesystem = {
  // The second file is executable.
  kept: [
    {
      state: [['b', '']],
      other: [
        ['a', ''],
        ['b', ''],
        ['c', ''],
      ],
      changes: [[3, 0, 'd', '']],
    },
  ],
  state: files(),
  changes: some(fc.tuple(fc.nat(4), fc.nat(9), fileName, document), 1),
  source(state) {
    const folder = folderWith(Object.fromEntries(state));
    for (const path of filesOf(state).slice(1, 2)) chmodSync(join(folder, path), 0o755);
    return folder;
  },
  steps: (state, changes) =>
    changes.flatMap(([kind, index, name, content]) => {
      if (kind === 1 && filesOf(state)[0]) return write(pick(filesOf(state), index), content);
      if (kind === 2 && state[0]) return move(pick(pathsOf(state), index), name);
      if (kind === 3) return mkdir(name);
      return kind === 4 ? [mkdir(name), write(`${name}/${name}`, content)] : write(name, content);
    }),
  expectRestored: ({ source, restored }) => expect(describeFolder(restored)).toEqual(describeFolder(source)),
};

const bytesIn = (folder) =>
  Object.entries(describeFolder(folder)).flatMap(([path, { bytes }]) =>
    bytes === undefined ? [] : [[path, bytes]],
  );

/** A site has no diff, and no state in MCPMark. */
export const playwright = {
  state: files(fileName.filter((name) => !name.startsWith('.'))),
  source: (state) => folderWith({ ...Object.fromEntries(state), 'index.html': '<h1>Home</h1>' }),
  expectRestored: ({ source, restored }) =>
    expect(bytesIn(restored)).toEqual(expect.arrayContaining(bytesIn(source))),
};
