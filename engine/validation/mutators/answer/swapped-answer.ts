import { keyOf } from '../../../verifiers/draft/mentions.ts';
import { splice } from '../alter.ts';
import type { Mutator } from '../mutator.ts';
import type { AnswerScene } from './scene.ts';

export const swappedAnswer: Mutator<AnswerScene> = {
  cause: 'answer-swapped',
  when: 'the final answer has two values the wrong way round',

  *mutate(scene) {
    // Only a label, or an order that was asked for, ties a value to its place.
    const placed = scene.values.filter(({ label, listed }) => (listed ? scene.ordered : label));
    for (const [at, first] of placed.entries()) {
      const second = placed
        .slice(at + 1)
        .find((other) => other.kind === first.kind && keyOf(other) !== keyOf(first));
      if (!second) continue;
      const half = splice(scene.answer, second.start, second.end, first.text);
      yield scene.reply(splice(half, first.start, first.end, second.text));
    }
  },
};
