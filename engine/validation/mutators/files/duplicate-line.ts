import { quote } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import type { FileScene } from './scene.ts';
import { someLines } from './text.ts';

const KEYED_FILE = /\.(json[c5]?|ya?ml|toml|ini|cfg|conf|env)$/i;
const KEYED_LINE = /^(?!\s*(- |[{[])).*[:=]/;

export const duplicateLine: Mutator<FileScene> = {
  cause: 'line-duplicated',
  when: 'a line of an output is there twice',

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, function* (output) {
      // A key that is given the same value twice means what it did.
      const lines = output.written.filter(
        ({ said }) => !(KEYED_FILE.test(output.path) && KEYED_LINE.test(said)),
      );
      for (const { at, text } of someLines(lines, draw)) {
        yield scene.rewrite(
          output,
          output.spliced(at, 0, [text]),
          `Line ${at + 1} of ${output.path}, ${quote(text)}, is repeated.`,
        );
      }
    }),
};
