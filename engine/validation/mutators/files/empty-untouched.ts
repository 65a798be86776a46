import type { Mutator } from '../mutator.ts';
import { UNTOUCHED } from './places.ts';
import { edited, type FileScene } from './scene.ts';

export const emptyUntouched: Mutator<FileScene> = {
  cause: 'untouched-file-emptied',
  when: 'an unrelated file is emptied',

  mutate: (scene, draw) =>
    scene.acrossUntouched(draw, ({ path }) => [
      scene.change(UNTOUCHED, `${path} is emptied.`, edited(path, '')),
    ]),
};
