import { z } from 'zod';

export const Progress = z.object({
  message: z.string(),
  done: z.number().optional(),
  total: z.number().optional(),
});
export type Progress = z.infer<typeof Progress>;

/** A long operation under way. It yields progress, and then returns its result. */
export type Running<Result> = Promise<{ next(): Promise<IteratorResult<Progress, Result>> }>;

/** Runs a long operation to its end, and returns its result. */
export async function finish<Result>(
  operation: Running<Result>,
  onProgress?: (progress: Progress) => void,
): Promise<Result> {
  const steps = await operation;
  for (;;) {
    const step = await steps.next();
    if (step.done) return step.value;
    onProgress?.(step.value);
  }
}
