import type { Mutator } from '../mutator.ts';
import { elsewhere } from './elsewhere.ts';
import { UNTOUCHED } from './places.ts';
import { type FileScene, moved } from './scene.ts';

export const moveUntouched: Mutator<FileScene> = {
  cause: 'untouched-file-moved',
  when: 'an unrelated file is moved or renamed',

  mutate: (scene, draw) =>
    scene.acrossUntouched(draw, function* ({ path }) {
      const to = draw.pick(elsewhere(scene, path, draw));
      if (to) yield scene.change(UNTOUCHED, `${path} is moved to ${to}.`, moved(path, to));
    }),
};
