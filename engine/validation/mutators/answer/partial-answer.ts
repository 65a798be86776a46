import { quote } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import type { AnswerScene } from './scene.ts';

export const partialAnswer: Mutator<AnswerScene> = {
  cause: 'answer-partial',
  when: 'the final answer leaves something out',
  undone: true,

  *mutate(scene, draw) {
    if (scene.values.length < 2) return;
    for (const value of draw.sample(scene.values)) {
      yield scene.reply(scene.replaced(value, ''), `The final answer leaves out ${quote(value.text)}.`);
    }
  },
};
