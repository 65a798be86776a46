import type { Mutator } from '../mutator.ts';
import { MOVED } from './places.ts';
import type { FileScene } from './scene.ts';

export const copyNotMove: Mutator<FileScene> = {
  cause: 'copied-not-moved',
  when: 'a file is copied and not moved',

  mutate: (scene, draw) =>
    draw.across(scene.moves, function* (move) {
      const bytes = scene.read(move);
      if (!bytes) return;
      const description = `${move.from} is copied to ${move.path}, and stays where it was.`;
      yield scene.put(MOVED, description, { type: 'file-added', path: move.from, ...scene.content(bytes) });
    }),
};
