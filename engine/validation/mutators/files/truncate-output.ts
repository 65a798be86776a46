import type { Mutator } from '../mutator.ts';
import type { FileScene } from './scene.ts';
import { tokensIn } from './text.ts';

export const truncateOutput: Mutator<FileScene> = {
  cause: 'output-truncated',
  when: 'an output is cut short',
  undone: true,

  mutate: (scene, draw) =>
    scene.acrossTexts(draw, function* (output) {
      const { path, lines, rows } = output;
      const [first, second] = lines;
      if (second) {
        for (const { at } of new Set([lines[Math.ceil(lines.length / 2)] ?? second, second])) {
          yield scene.rewrite(output, `${rows.slice(0, at).join('\n')}\n`, `${path} stops after line ${at}.`);
        }
      } else if (first) {
        const words = tokensIn(first, /[\p{L}\p{N}][\p{L}\p{N}.]*/gu);
        const cut = words[Math.ceil(words.length / 2)];
        if (cut)
          yield scene.rewrite(
            output,
            output.spliced(first.at, 1, [first.text.slice(0, cut.start)]),
            `${path} stops halfway.`,
          );
      }
    }),
};
