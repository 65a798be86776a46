import { childOf, nameOf, parentOf } from '#shared/paths.ts';
import type { Mutator } from '../mutator.ts';
import { MOVED } from './places.ts';
import { type FileScene, moved } from './scene.ts';

export const moveTooMany: Mutator<FileScene> = {
  cause: 'too-many-moved',
  when: 'one file too many is moved',

  mutate: (scene, draw) =>
    draw.across(scene.moves, function* ({ from, path }) {
      if (parentOf(from) === parentOf(path)) return;
      for (const other of draw.sample(scene.beside(from), 3)) {
        const to = childOf(parentOf(path), nameOf(other.path));
        yield scene.put(MOVED, `${other.path} is moved to ${to} as well.`, moved(other.path, to));
      }
    }),
};
