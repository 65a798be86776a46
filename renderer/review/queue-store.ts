import { useMemo } from 'react';
import type { ErrorDescription } from '#shared/errors.ts';
import type { LibraryRow } from '#shared/library.ts';
import { type Queue, queueOf, reviewedBy } from '#shared/queue.ts';
import { useLibrary } from '../library/store.ts';
import { useSettings } from '../settings/store.ts';

/** There is none until the library has been read. */
export function useQueue(): { queue?: Queue; error: ErrorDescription | null } {
  const { rows, error } = useLibrary();
  const queue = useMemo(() => (rows ? queueOf(rows) : undefined), [rows]);
  return { queue, error };
}

/** What this person has decided on. An approved task is in no other part of the queue. */
export function useReviewed(): LibraryRow[] {
  const { rows } = useLibrary();
  const reviewer = useSettings(({ settings }) => settings?.effective.author ?? '');
  return useMemo(() => reviewedBy(rows ?? [], reviewer), [rows, reviewer]);
}
