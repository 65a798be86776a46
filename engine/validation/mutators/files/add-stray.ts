import { childOf, parentOf } from '#shared/paths.ts';
import type { Mutator } from '../mutator.ts';
import type { FileScene } from './scene.ts';

/** The question is asked once for a task, wherever the stray is. */
const PLACE = 'anywhere';

export const addStray: Mutator<FileScene> = {
  cause: 'stray-item',
  when: 'a stray file or folder is left behind',
  doubtful: true,

  *mutate(scene) {
    const { extra } = scene.allowance;
    const result = scene.outputs[0] ?? scene.moves[0];
    if (!extra.file) {
      for (const folder of new Set([parentOf(result?.path ?? ''), ''])) {
        const path = childOf(folder, 'scratch-notes.txt');
        yield scene.put(PLACE, `${path} is left behind.`, {
          type: 'file-added',
          path,
          text: 'Working notes.\n',
        });
      }
    }
    if (!extra.folder) {
      const path = 'scratch-folder';
      yield scene.put(PLACE, `The empty folder ${path} is left behind.`, { type: 'folder-added', path });
    }
  },
};
