import { otherText, quote } from '../alter.ts';
import type { Mutation, Mutator } from '../mutator.ts';
import { INPUTS_AND_OUTPUTS } from './places.ts';
import { edited, type FileScene } from './scene.ts';
import { type OutputText, someTokens } from './text.ts';
import type { StoredFile } from './untouched.ts';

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
      const tokens = Array.from(someTokens(output.written, TOKEN, draw), ({ text }) => text).slice(
        0,
        TOKENS_TRIED,
      );

      for (const input of draw.sample(scene.namesakesOf(output.path) ?? likely, INPUTS_TRIED)) {
        yield corrupt(scene, input, output, draw.sample(tokens));
      }
    }),
};

function corrupt(
  scene: FileScene,
  input: StoredFile,
  output: OutputText,
  tokens: string[],
): Mutation | undefined {
  const source = scene.readText(input) ?? '';
  const folded = source.toLowerCase();
  const shared = tokens.find((token) => folded.includes(token.toLowerCase()));
  if (!shared) return undefined;
  const pattern = new RegExp(shared.replace('.', '\\.'), 'gi');
  return scene.change(
    INPUTS_AND_OUTPUTS,
    `${quote(shared)} becomes ${quote(otherText(shared))} in both ${input.path} and ${output.path}.`,
    edited(input.path, source.replace(pattern, otherText)),
    edited(output.path, output.stored(output.text.replace(pattern, otherText))),
  );
}
