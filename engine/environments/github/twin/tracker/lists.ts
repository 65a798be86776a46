import type { StoredRecord } from '#shared/records.ts';
import type { Context } from '../context.ts';
import { invalid, parseTime } from '../protocol.ts';
import { createdAt, stateOf, updatedAt } from './tracker.ts';

export type SortKey<T = StoredRecord> = (item: T) => string | number;

export const BY_TIME = { created: createdAt, updated: updatedAt };

/** Ties are in the order given, or in its reverse when descending. */
export function sorted<T>(all: readonly T[], key: SortKey<T>, direction: string): T[] {
  const keyed = all.map((item) => ({ item, key: key(item) }));
  const rising = keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ item }) => item);
  return direction === 'desc' ? rising.reverse() : rising;
}

/** As `sort` and `direction` ask. The first key is the usual one. */
export function inOrder(
  { query }: Context,
  all: readonly StoredRecord[],
  keys: Record<string, SortKey>,
  usual: 'asc' | 'desc',
): StoredRecord[] {
  const entries = Object.entries(keys);
  const [, key = createdAt] = entries.find(([name]) => name === query.get('sort')) ?? entries[0] ?? [];
  return sorted(all, key, query.get('direction')?.toLowerCase() || usual);
}

export function inState({ query }: Context, all: readonly StoredRecord[], resource: string): StoredRecord[] {
  const state = query.get('state')?.toLowerCase() || 'open';
  if (!['open', 'closed', 'all'].includes(state))
    throw invalid({ resource, field: 'state', code: 'invalid' });
  return all.filter((record) => state === 'all' || stateOf(record) === state);
}

export function updatedSince({ query }: Context, all: StoredRecord[], resource: string): StoredRecord[] {
  const since = query.get('since');
  if (!since) return all;
  const time = parseTime(since).getTime();
  if (Number.isNaN(time)) throw invalid({ resource, field: 'since', code: 'invalid' });
  return all.filter((record) => Date.parse(updatedAt(record)) >= time);
}
