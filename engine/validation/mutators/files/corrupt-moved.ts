import type { Mutator } from '../mutator.ts';
import { damage } from './damage.ts';
import { MOVED } from './places.ts';
import type { FileScene } from './scene.ts';

export const corruptMoved: Mutator<FileScene> = {
  cause: 'moved-file-corrupted',
  when: 'a moved file is corrupted',

  mutate: (scene, draw) => scene.acrossIntact(draw, (move) => damage(scene, move, MOVED)),
};
