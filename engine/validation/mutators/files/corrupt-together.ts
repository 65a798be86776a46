import { nameOf } from '#shared/paths.ts';
import { otherText, quote } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import { INPUTS_AND_OUTPUTS } from './places.ts';
import { edited, type FileScene } from './scene.ts';
import { someTokens } from './text.ts';

/** Long enough not to be in both by chance. */
const TOKEN = /\p{L}{4,}|\d+\.\d+|\d{3,}/gu;
const INPUTS_TRIED = 4;
const TOKENS_TRIED = 40;

/** Fools a verifier that only compares an output with its input. */
export const corruptTogether: Mutator<FileScene> = {
  cause: 'corrupted-together',
  when: 'an input and an output are corrupted in the same way',

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, function* (output) {
      const { inputs, neighbours, distant } = scene.untouched;
      const likely = [inputs, neighbours, distant].find((files) => files.length > 0) ?? [];
      const namesakes = inputs.filter(({ path }) => nameOf(path) === nameOf(output.path));
      const tokens = Array.from(someTokens(output.written, TOKEN, draw), ({ text }) => text).slice(
        0,
        TOKENS_TRIED,
      );

      for (const input of draw.sample(namesakes.length > 0 ? namesakes : likely, INPUTS_TRIED)) {
        const source = scene.readText(input) ?? '';
        const folded = source.toLowerCase();
        const shared = draw.pick(tokens.filter((token) => folded.includes(token.toLowerCase())));
        if (!shared) continue;
        const pattern = new RegExp(shared.replace('.', '\\.'), 'gi');
        yield scene.change(
          INPUTS_AND_OUTPUTS,
          `${quote(shared)} becomes ${quote(otherText(shared))} in both ${input.path} and ${output.path}.`,
          edited(input.path, source.replace(pattern, otherText)),
          edited(output.path, output.stored(output.text.replace(pattern, otherText))),
        );
      }
    }),
};
