import { otherText, quote } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import type { FileScene } from './scene.ts';
import { someLines } from './text.ts';

const MAX_ADDED = 3;

export const addLine: Mutator<FileScene> = {
  cause: 'line-added',
  when: 'an output has a made-up line',

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, function* (output) {
      for (const { at, text } of someLines(output.written, draw).slice(0, MAX_ADDED)) {
        const line = otherText(text);
        yield scene.rewrite(
          output,
          output.spliced(at + 1, 0, [line]),
          `${quote(line)} is added after line ${at + 1} of ${output.path}.`,
        );
      }
    }),
};
