import { count, sample } from '#shared/format.ts';
import type { Finding, FindingKind, Findings } from '#shared/profile.ts';
import { groupBy } from '../support/collections.ts';

const ITEMS_CITED = 8;
const FINDINGS_OF_A_SORT = 8;
const VALUE_CHARS = 40;

export function finding(kind: FindingKind, text: string, about: Iterable<string>): Finding {
  const items = [...new Set(about)];
  return { kind, text, items: items.slice(0, ITEMS_CITED), total: items.length };
}

/** Keeps the findings of each sort that are about the most items, and says how many more there were. */
export function shortlist(
  sorts: Record<string, readonly Finding[]>,
  limits: readonly string[],
  most: Record<string, number> = {},
): Findings {
  const mostOf = (sort: string): number => most[sort] ?? FINDINGS_OF_A_SORT;
  const more = Object.entries(sorts)
    .filter(([sort, found]) => found.length > mostOf(sort))
    .map(([sort, found]) => `${(found.length - mostOf(sort)).toLocaleString('en-US')} on ${sort}`);
  const findings = Object.entries(sorts).flatMap(([sort, found]) =>
    found.toSorted((a, b) => b.total - a.total).slice(0, mostOf(sort)),
  );
  const cut = more.length > 0 ? [`Smaller findings are left out: ${more.join(', ')}.`] : [];
  return { findings, limits: [...limits, ...cut] };
}

/** A few values from the state, each short and on one line. */
export function quoted(values: Iterable<string>, most = 3): string {
  const quote = (value: string): string =>
    `"${value.slice(0, VALUE_CHARS).replace(/\s+|\p{Cs}/gu, ' ')}${value.length > VALUE_CHARS ? '…' : ''}"`;
  return sample([...new Set(values)].map(quote), most);
}

/** "1 file is", or "2 files are". */
export const counted = (amount: number, noun: string, one: string, several: string): string =>
  `${count(amount, noun)} ${amount === 1 ? one : several}`;

export function append<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export type Group<Value> = [Value, ...Value[]];

/** The largest group first. Groups of one size stay in the order in which they were met. */
export function groupsOf<Value>(values: Iterable<Value>, keyOf: (value: Value) => string): Group<Value>[] {
  return [...groupBy(values, keyOf).values()].sort((a, b) => b.length - a.length);
}

export function quartilesOf(numbers: readonly number[]): { low: number; median: number; high: number } {
  const sorted = Float64Array.from(numbers).sort();
  const at = (share: number): number => sorted[Math.round((sorted.length - 1) * share)] ?? 0;
  return { low: at(0.25), median: at(0.5), high: at(0.75) };
}
