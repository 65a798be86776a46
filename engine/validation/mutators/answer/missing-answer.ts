import type { Mutator } from '../mutator.ts';
import type { AnswerScene } from './scene.ts';

export const missingAnswer: Mutator<AnswerScene> = {
  cause: 'answer-missing',
  when: 'there is no final answer',
  undone: true,

  mutate: (scene) => [scene.reply(null, 'The solver stops without a final answer.')],
};
