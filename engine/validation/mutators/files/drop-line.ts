import { quote } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import type { FileScene } from './scene.ts';
import { someLines } from './text.ts';

export const dropLine: Mutator<FileScene> = {
  cause: 'line-dropped',
  when: 'a line of an output is missing',

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, function* (output) {
      // Without its only line, an output is empty, which is another cause.
      if (output.lines.length < 2) return;
      for (const { at, text } of someLines(output.written, draw)) {
        yield scene.rewrite(
          output,
          output.spliced(at, 1),
          `Line ${at + 1} of ${output.path}, ${quote(text)}, is dropped.`,
        );
      }
    }),
};
