import { interleave } from '../../../support/collections.ts';
import type { Mutator } from '../mutator.ts';
import { UNTOUCHED } from './places.ts';
import type { FileScene } from './scene.ts';

export const deleteUntouched: Mutator<FileScene> = {
  cause: 'untouched-deleted',
  when: 'an unrelated file or empty folder is deleted',

  mutate: (scene, draw) =>
    interleave([
      scene.acrossUntouched(draw, ({ path }) => [
        scene.change(UNTOUCHED, `${path} is deleted.`, { type: 'file-removed', path }),
      ]),
      draw.across(scene.untouched.emptyFolders, ({ path }) => [
        scene.change(UNTOUCHED, `The empty folder ${path} is deleted.`, { type: 'folder-removed', path }),
      ]),
    ]),
};
