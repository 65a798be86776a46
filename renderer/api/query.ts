import { type DependencyList, useCallback, useEffect, useEffectEvent, useState } from 'react';
import { describeError, type ErrorDescription } from '#shared/errors.ts';

export interface Query<Data> {
  /** The last answer. It stays while the next is on its way. */
  data: Data | undefined;
  error: ErrorDescription | null;
  loading: boolean;
  reload(): void;
}

/** Reads from the engine, and again when `inputs` change. An overtaken answer is dropped. */
export function useQuery<Data>(read: () => Promise<Data>, inputs: DependencyList): Query<Data> {
  const [answer, setAnswer] = useState<Omit<Query<Data>, 'reload'>>({
    data: undefined,
    error: null,
    loading: true,
  });
  const [round, setRound] = useState(0);
  const readNow = useEffectEvent(read);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `round` and `inputs` say when to read again.
  useEffect(() => {
    let wanted = true;
    setAnswer((before) => ({ ...before, loading: true }));
    readNow().then(
      (data) => wanted && setAnswer({ data, error: null, loading: false }),
      (error) => wanted && setAnswer({ data: undefined, error: describeError(error), loading: false }),
    );
    return () => {
      wanted = false;
    };
  }, [round, ...inputs]);

  return { ...answer, reload: useCallback(() => setRound((before) => before + 1), []) };
}
