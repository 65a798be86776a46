import type { Mutator } from '../mutator.ts';
import type { AnswerScene } from './scene.ts';

export const emptyAnswer: Mutator<AnswerScene> = {
  cause: 'answer-empty',
  when: 'the final answer says nothing',
  undone: true,

  mutate: (scene) => [
    scene.reply('', 'The final answer is empty.'),
    scene.reply('I could not work that out.'),
  ],
};
