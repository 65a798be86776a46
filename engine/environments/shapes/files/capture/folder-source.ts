import { readlinkSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { isWithin } from '../../../../support/paths.ts';
import { isExecutable, modifiedOf, walk } from '../disk.ts';
import type { Source } from './source.ts';

export function folderSource(root: string): Source {
  return {
    *list() {
      for (const [path, stats] of walk(root)) {
        const common = { path, modified: modifiedOf(stats) };
        if (stats.isDirectory()) yield { ...common, kind: 'folder' };
        else if (stats.isSymbolicLink()) yield { ...common, kind: 'link', target: targetOf(root, path) };
        else if (!stats.isFile()) yield { ...common, kind: 'special' };
        else
          yield { ...common, kind: 'file', size: Number(stats.size), executable: isExecutable(stats.mode) };
      }
    },

    async *store(files, objects) {
      for (const [path, size] of files) yield [path, await objects.putFile(join(root, path), size)];
    },
  };
}

/** An absolute link that stays inside the root is as good as a relative one. */
function targetOf(root: string, path: string): string {
  const target = readlinkSync(join(root, path));
  const base = isAbsolute(target) && [root, realpathSync(root)].find((folder) => isWithin(folder, target));
  return (base ? relative(dirname(join(base, path)), target) : target).replaceAll(sep, '/');
}
