import { interleave } from '../../../support/collections.ts';
import { otherText, quote } from '../alter.ts';
import type { Mutations, Mutator } from '../mutator.ts';
import { replaceToken } from './replace-token.ts';
import type { FileScene } from './scene.ts';
import { type Line, type OutputText, someLines, tokensIn } from './text.ts';

export const changeKeptLine: Mutator<FileScene> = {
  cause: 'kept-line-changed',
  when: 'an edit also changes a line that it should leave alone',

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, (output) => {
      const { kept, hunks } = output;
      const adjoining = kept.filter((line) =>
        hunks.some(({ at, added }) => line.at === at - 1 || line.at === at + added.length),
      );
      const lines = new Set([...draw.sample(adjoining, 1), ...someLines(kept, draw)]);
      return interleave(Array.from(lines, (line) => spoil(scene, output, line)));
    }),
};

function* spoil(scene: FileScene, output: OutputText, line: Line): Mutations {
  const token = tokensIn(line, /\p{L}+|\d+/gu).at(-1);
  if (token) yield replaceToken(scene, output, token, otherText(token.text));
  const description = `Line ${line.at + 1} of ${output.path}, ${quote(line.text)}, is lost.`;
  yield scene.rewrite(output, output.spliced(line.at, 1), description);
}
