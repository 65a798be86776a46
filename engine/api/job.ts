import type { Progress } from '#shared/job.ts';
import type { Job } from '../support/job.ts';
import { type CallContext, toApiError } from './implementer.ts';

interface Invocation<Input> {
  input: Input;
  context: CallContext;
  signal?: AbortSignal;
}

/**
 * Makes a handler for a long operation: it yields progress, and returns the result. A slow listener gets
 * only the latest progress. The work is cancelled when the caller aborts or stops listening.
 */
export function job<Input, Result>(
  work: (input: Input, context: CallContext & { job: Job }) => Promise<Result>,
): (invocation: Invocation<Input>) => AsyncGenerator<Progress, Result, void> {
  return async function* ({ input, context, signal }) {
    const abandoned = new AbortController();
    let latest: Progress | undefined;
    let settled = false;
    let wake = (): void => {};

    const report = (progress: Progress): void => {
      latest = progress;
      wake();
    };
    const result = context.engine.supervise((closing) => {
      const stop = AbortSignal.any([closing, abandoned.signal, ...(signal ? [signal] : [])]);
      return work(input, { ...context, job: { signal: stop, report } });
    });
    const settle = (): void => {
      settled = true;
      wake();
    };
    result.then(settle, settle);

    try {
      while (!settled) {
        if (!latest) await new Promise<void>((resolve) => (wake = resolve));
        const progress = latest;
        latest = undefined;
        if (progress) yield progress;
      }
      return await result;
    } catch (error) {
      const { engine } = context;
      throw toApiError(engine.isOpen ? engine.workspace.scratch.room.explain(error) : error);
    } finally {
      abandoned.abort();
    }
  };
}
