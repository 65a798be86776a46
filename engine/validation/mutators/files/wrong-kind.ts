import { interleave } from '../../../support/collections.ts';
import type { Mutator } from '../mutator.ts';
import { FOLDERS, MOVED } from './places.ts';
import type { FileScene } from './scene.ts';

const MAX_EACH = 2;

export const wrongKind: Mutator<FileScene> = {
  cause: 'wrong-kind',
  when: 'a folder stands in for a file, or a file for a folder',

  mutate(scene, draw) {
    const asFolder = (place: string, path: string) =>
      scene.change(
        place,
        `${path} is a folder.`,
        { type: 'file-removed', path },
        { type: 'folder-added', path },
      );
    const asFile = (path: string) =>
      scene.solved.children(path).length > 0
        ? undefined
        : scene.change(
            FOLDERS,
            `${path} is a file.`,
            { type: 'folder-removed', path },
            { type: 'file-added', path, text: '' },
          );
    const folders = scene.changes.filter(({ type }) => type === 'folder-added');
    return interleave([
      draw.sample(scene.outputs, MAX_EACH).map(({ path }) => asFolder(scene.placeOf(path), path)),
      draw.sample(scene.moves, MAX_EACH).map(({ path }) => asFolder(MOVED, path)),
      draw.across(folders, ({ path }) => [asFile(path)]),
    ]);
  },
};
