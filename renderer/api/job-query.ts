import { type DependencyList, useRef, useState } from 'react';
import { TaskwrightError } from '#shared/errors.ts';
import { finish, type Progress, type Running } from '#shared/job.ts';
import type { Activity } from './job.ts';
import { type Query, useQuery } from './query.ts';

/** A read that can take long, and so has progress and Stop. Once it is stopped, its error says so. */
export function useJobQuery<Data>(
  start: (signal: AbortSignal) => Running<Data>,
  inputs: DependencyList,
): Query<Data> & Activity {
  const [progress, setProgress] = useState<Progress | null>(null);
  const stopper = useRef<AbortController>(undefined);
  const query = useQuery(async (overtaken) => {
    stopper.current = new AbortController();
    const signal = AbortSignal.any([overtaken, stopper.current.signal]);
    setProgress(null);
    try {
      const data = await finish(start(signal), setProgress);
      signal.throwIfAborted();
      return data;
    } catch (error) {
      throw signal.aborted ? new TaskwrightError('cancelled', 'You stopped it.') : error;
    }
  }, inputs);
  return { ...query, running: query.loading, progress, stop: () => stopper.current?.abort() };
}
