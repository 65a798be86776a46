import { setImmediate } from 'node:timers/promises';
import type { Progress } from '#shared/job.ts';

/** What long work is given: a way to report, and a way to be stopped. */
export interface Job {
  readonly signal: AbortSignal;
  report(progress: Progress): void;
}

/** For work that nobody watches. */
export function quietJob(signal: AbortSignal = new AbortController().signal): Job {
  return { signal, report: () => {} };
}

const SLICE_MS = 20;

/**
 * Synchronous file calls are several times faster on small files, but block the engine. A loop of them
 * awaits this on every turn, and so yields, reports and notices a cancellation every few milliseconds.
 */
export function pacer(job: Job, message: string, total?: number): (done?: number) => Promise<void> | void {
  let deadline = performance.now() + SLICE_MS;
  return (done) => {
    if (performance.now() < deadline) return;
    job.report({ message, done, total });
    return setImmediate().then(() => {
      job.signal.throwIfAborted();
      deadline = performance.now() + SLICE_MS;
    });
  };
}
