import { otherWord, WORD } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import { replaceToken } from './replace-token.ts';
import type { FileScene } from './scene.ts';
import { someTokens } from './text.ts';

export const changeWord: Mutator<FileScene> = {
  cause: 'word-changed',
  when: 'a word in an output is wrong',

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, function* (output) {
      for (const token of someTokens(output.written, WORD, draw)) {
        yield replaceToken(scene, output, token, otherWord(token.text));
      }
    }),
};
