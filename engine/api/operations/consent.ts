import { os } from '../implementer.ts';

export const consent = {
  pending: os.consent.pending.handler(({ context }) => context.engine.questions.list()),

  answer: os.consent.answer.handler(({ input, context }) =>
    context.engine.questions.answer(input.id, input.allowed),
  ),
};
