import type { Mutator } from '../mutator.ts';
import { JUNK } from './damage.ts';
import { edited, type FileScene } from './scene.ts';

export const wrongContent: Mutator<FileScene> = {
  cause: 'wrong-content',
  when: 'an output has the right name and the wrong content',
  undone: true,

  mutate: (scene, draw) =>
    draw.across(scene.outputs, function* ({ path, size }) {
      // What an empty marker file holds is seldom the point.
      if (size === 0) return;
      const output = scene.textAt(path);
      const description = `${path} holds unrelated text.`;
      if (!output) {
        yield scene.change(scene.placeOf(path), description, edited(path, JUNK));
        return;
      }
      const other = scene.textAt(draw.pick(scene.outputs)?.path ?? path);
      if (other && other.text.trim() !== output.text.trim()) {
        yield scene.rewrite(output, other.text, `${path} holds the text of ${other.path}.`);
      }
      yield scene.rewrite(output, JUNK, description);
    }),
};
