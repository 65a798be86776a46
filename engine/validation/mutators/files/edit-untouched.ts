import type { Mutator } from '../mutator.ts';
import { damage } from './damage.ts';
import { UNTOUCHED } from './places.ts';
import type { FileScene } from './scene.ts';

export const editUntouched: Mutator<FileScene> = {
  cause: 'untouched-file-edited',
  when: 'an unrelated file is edited',

  mutate: (scene, draw) => scene.acrossUntouched(draw, (file) => damage(scene, file, UNTOUCHED)),
};
