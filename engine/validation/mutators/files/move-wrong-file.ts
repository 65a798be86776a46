import type { Mutator } from '../mutator.ts';
import { MOVED } from './places.ts';
import { type FileScene, moved } from './scene.ts';

export const moveWrongFile: Mutator<FileScene> = {
  cause: 'wrong-file-moved',
  when: 'the wrong file is moved, under the right name',

  mutate: (scene, draw) =>
    draw.across(scene.moves, function* ({ from, path, hash }) {
      if (scene.solved.entries.has(from)) return;
      const others = draw.sample(scene.beside(from), 3);
      // Which of two twins is moved may not matter.
      for (const other of others.filter((file) => file.hash !== hash)) {
        const description = `${other.path} is moved to ${path}, in place of ${from}.`;
        yield scene.change(MOVED, description, moved(path, from), moved(other.path, path));
      }
    }),
};
