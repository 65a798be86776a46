import { NUMBER, otherNumber } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import { replaceToken } from './replace-token.ts';
import type { FileScene } from './scene.ts';
import { someTokens } from './text.ts';

export const changeNumber: Mutator<FileScene> = {
  cause: 'number-changed',
  when: 'a number in an output is wrong',

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, function* (output) {
      for (const token of someTokens(output.written, NUMBER, draw)) {
        yield replaceToken(scene, output, token, otherNumber(token.text));
      }
    }),
};
