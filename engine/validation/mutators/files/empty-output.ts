import type { Mutator } from '../mutator.ts';
import { edited, type FileScene } from './scene.ts';

export const emptyOutput: Mutator<FileScene> = {
  cause: 'output-emptied',
  when: 'an output is empty',
  undone: true,

  mutate: (scene, draw) =>
    draw.across(scene.outputs, function* ({ path }) {
      const output = scene.textAt(path);
      const description = `${path} is empty.`;
      if (!output) yield scene.change(scene.placeOf(path), description, edited(path, ''));
      else if (output.lines.length > 0) yield scene.rewrite(output, '', description);
    }),
};
