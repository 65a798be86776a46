import type { DraftedCheck, Expectations } from './expectations.ts';
import { call } from './python.ts';

export function draftAnswerCheck(answer: string, expectations: Expectations): DraftedCheck {
  const name = 'final answer';
  return {
    name,
    summary: 'The final reply is this answer alone. The instruction must ask for that.',
    body: [call('expect_answer', expectations.text(name, answer))],
  };
}
