import type { Mutator } from '../mutator.ts';
import { emptyAnswer } from './empty-answer.ts';
import { hedgedAnswer } from './hedged-answer.ts';
import { missingAnswer } from './missing-answer.ts';
import { partialAnswer } from './partial-answer.ts';
import type { AnswerScene } from './scene.ts';
import { swappedAnswer } from './swapped-answer.ts';
import { wrongAnswer } from './wrong-answer.ts';

export const ANSWER_MUTATORS: readonly Mutator<AnswerScene>[] = [
  wrongAnswer,
  hedgedAnswer,
  emptyAnswer,
  missingAnswer,
  partialAnswer,
  swappedAnswer,
];
