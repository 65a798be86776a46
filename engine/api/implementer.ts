import { ValidationError } from '@orpc/contract';
import { implement, ORPCError } from '@orpc/server';
import type { Actor } from '#shared/actor.ts';
import { contract } from '#shared/api/contract.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { Engine } from '../engine.ts';
import { explain } from '../support/system-errors.ts';

export interface CallContext {
  engine: Engine;
  actor: Actor;
}

/** Every operation is built from this, and so checks its caller and reports its errors in one way. */
export const os = implement(contract)
  .$context<CallContext>()
  .use(async ({ context, procedure, path, next }) => {
    try {
      if (!procedure['~orpc'].meta.callers.includes(context.actor.kind)) {
        throw new TaskwrightError(
          'forbidden',
          `Only a person may call ${path.join('.')}. Propose the change instead.`,
        );
      }
      return await next();
    } catch (error) {
      throw toApiError(error);
    }
  });

/** Only an `ORPCError` keeps its code and message on the way to the window. */
export function toApiError(error: unknown): ORPCError<string, unknown> {
  if (error instanceof ORPCError && error.code === 'BAD_REQUEST' && error.cause instanceof ValidationError) {
    const causes = error.cause.issues.map(({ message, path = [] }) =>
      // Our own messages are whole sentences, and zod's need to be told what they are about.
      message.endsWith('.') ? message : `${path.map(String).join('.')}: ${message}`,
    );
    return new ORPCError('bad-input', { message: causes.join('\n'), cause: error });
  }
  const { code, message } = describeError(explain(error));
  return new ORPCError(code, { message, cause: error });
}
