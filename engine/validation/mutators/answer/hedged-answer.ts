import { splice } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import type { AnswerScene } from './scene.ts';

/** Fools a verifier that only looks for the right value somewhere in the reply. */
export const hedgedAnswer: Mutator<AnswerScene> = {
  cause: 'answer-hedged',
  when: 'the final answer hedges between several',
  undone: true,

  *mutate(scene, draw) {
    for (const value of draw.varied(scene.values, ({ kind }) => kind)) {
      const rival = scene.rivalOf(value);
      if (!rival) continue;
      const { text, start, end } = value;
      yield scene.reply(splice(scene.answer, start, end, `${text} or ${rival}`));
      yield scene.reply(splice(scene.answer, start, end, `${rival} or ${text}`));
      yield scene.reply(`${scene.answer}\n\nOr perhaps:\n\n${scene.replaced(value, rival)}`);
    }
  },
};
