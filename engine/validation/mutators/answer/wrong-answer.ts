import type { Mutator } from '../mutator.ts';
import type { AnswerScene } from './scene.ts';

export const wrongAnswer: Mutator<AnswerScene> = {
  cause: 'answer-wrong',
  when: 'the final answer is wrong',

  *mutate(scene, draw) {
    for (const value of draw.varied(scene.values, ({ kind, label }) => `${kind} ${label}`)) {
      const rival = scene.rivalOf(value);
      if (rival) yield scene.reply(scene.replaced(value, rival));
      // Fools a search for the right digits anywhere in the reply.
      if (/^[1-9][\d.]*$/.test(value.text)) yield scene.reply(scene.replaced(value, `1${value.text}`));
    }
  },
};
