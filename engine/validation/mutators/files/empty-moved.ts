import type { Mutator } from '../mutator.ts';
import { MOVED } from './places.ts';
import { edited, type FileScene } from './scene.ts';

export const emptyMoved: Mutator<FileScene> = {
  cause: 'moved-file-emptied',
  when: 'a moved file is emptied',

  mutate: (scene, draw) =>
    scene.acrossIntact(draw, ({ path }) => [scene.change(MOVED, `${path} arrives empty.`, edited(path, ''))]),
};
