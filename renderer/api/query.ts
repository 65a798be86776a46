import { type DependencyList, useCallback, useEffect, useEffectEvent, useState } from 'react';
import { describeError, type ErrorDescription } from '#shared/errors.ts';

export interface Query<Data> {
  /** The last answer. It stays while the next is on its way. */
  data: Data | undefined;
  error: ErrorDescription | null;
  loading: boolean;
  reload(): void;
}

/** Reads from the engine, and again when `inputs` change. An overtaken read is aborted, and its answer dropped. */
export function useQuery<Data>(
  read: (signal: AbortSignal) => Promise<Data>,
  inputs: DependencyList,
): Query<Data> {
  const [answer, setAnswer] = useState<Omit<Query<Data>, 'reload'>>({
    data: undefined,
    error: null,
    loading: true,
  });
  const [round, setRound] = useState(0);
  const readNow = useEffectEvent(read);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `round` and `inputs` say when to read again.
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    setAnswer((before) => ({ ...before, loading: true }));
    readNow(signal).then(
      (data) => signal.aborted || setAnswer({ data, error: null, loading: false }),
      (error) =>
        signal.aborted || setAnswer({ data: undefined, error: describeError(error), loading: false }),
    );
    return () => controller.abort();
  }, [round, ...inputs]);

  return { ...answer, reload: useCallback(() => setRound((before) => before + 1), []) };
}
