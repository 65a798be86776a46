import type { Mutator } from '../mutator.ts';
import { elsewhere } from './elsewhere.ts';
import { MOVED } from './places.ts';
import { type FileScene, moved } from './scene.ts';

export const misplaceMoved: Mutator<FileScene> = {
  cause: 'moved-to-wrong-place',
  when: 'a file is moved to the wrong place',

  mutate: (scene, draw) =>
    draw.across(scene.moves, ({ from, path }) =>
      elsewhere(scene, path, draw)
        .filter((to) => to !== from)
        .map((to) => scene.change(MOVED, `${from} is moved to ${to}, and not to ${path}.`, moved(path, to))),
    ),
};
