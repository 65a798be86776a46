import type { Mutator } from '../mutator.ts';
import { elsewhere } from './elsewhere.ts';
import { type FileScene, moved } from './scene.ts';

export const misplaceOutput: Mutator<FileScene> = {
  cause: 'output-misplaced',
  when: 'an output is written in the wrong place',

  mutate: (scene, draw) =>
    draw.across(
      scene.outputs.filter(({ before }) => !before),
      ({ path }) =>
        elsewhere(scene, path, draw).map((to) =>
          scene.change(scene.placeOf(path), `${path} is written as ${to}.`, moved(path, to)),
        ),
    ),
};
