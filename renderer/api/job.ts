import { useEffect, useState } from 'react';
import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { describeError, type ErrorDescription } from '#shared/errors.ts';
import { finish, type Progress, type Running } from '#shared/job.ts';
import { withTrust } from '../confinement/trust.ts';

/** Follows a long operation of the API to its result, reporting its progress to the job. */
export type Follow = <Result>(operation: Running<Result>) => Promise<Result>;

export interface JobContext {
  follow: Follow;
  signal: AbortSignal;
}

/** What progress and Stop need of any work. */
export interface Activity {
  running: boolean;
  progress: Progress | null;
  stop(): void;
}

/** Work that the expert waits for: one call or several, long or short. */
export interface Job extends Activity {
  /** Why the last run failed. Being stopped is no failure. */
  error: ErrorDescription | null;
  /**
   * Never rejects: resolves to undefined if the work fails, is stopped, or is running already.
   *
   *     job.run(({ follow, signal }) => follow(api.validation.run({ tasks }, { signal })))
   *
   * Work that the expert did not ask for is `unasked`: it fails where it would have asked for trust.
   */
  run<Result>(
    work: (context: JobContext) => Promise<Result>,
    options?: { unasked?: boolean },
  ): Promise<Result | undefined>;
  clearError(): void;
}

/** A job that outlives any one component, as a store of its own. */
export function createJob(): UseBoundStore<StoreApi<Job>> {
  let controller: AbortController | undefined;
  return create<Job>((set, get) => ({
    running: false,
    progress: null,
    error: null,
    async run(work, { unasked = false } = {}) {
      if (get().running) return undefined;
      controller = new AbortController();
      const { signal } = controller;
      const follow: Follow = async (operation) => {
        const result = await finish(operation, (progress) => set({ progress }));
        signal.throwIfAborted();
        return result;
      };
      set({ running: true, error: null });
      try {
        return await (unasked ? work({ follow, signal }) : withTrust(() => work({ follow, signal })));
      } catch (error) {
        const failure = describeError(error);
        if (!signal.aborted && failure.code !== 'cancelled') set({ error: failure });
        return undefined;
      } finally {
        set({ running: false, progress: null });
      }
    },
    stop: () => controller?.abort(),
    clearError: () => set({ error: null }),
  }));
}

/** One job for each task, by its folder. It goes on while the expert looks at something else. */
export function createTaskJobs(): (task: { path: string }) => UseBoundStore<StoreApi<Job>> {
  const jobs = new Map<string, UseBoundStore<StoreApi<Job>>>();
  return ({ path }) => {
    const job = jobs.get(path) ?? createJob();
    jobs.set(path, job);
    return job;
  };
}

/** A job that belongs to one component. A `transient` one is stopped when that goes, and any other runs to its end. */
export function useJob({ transient = false } = {}): Job {
  const [useOwnJob] = useState(createJob);
  const job = useOwnJob();
  useEffect(() => (transient ? job.stop : undefined), [transient, job.stop]);
  return job;
}
