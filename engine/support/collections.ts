/** In the order in which the keys are first met. Node 20 has no `Map.groupBy`. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first of each, then the second of each, and so on. */
export function* interleave<T>(sources: readonly Iterable<T>[]): Generator<T> {
  const open = new Set(sources.map((source) => source[Symbol.iterator]()));
  while (open.size > 0) {
    for (const source of open) {
      const result = source.next();
      if (result.done) open.delete(source);
      else yield result.value;
    }
  }
}
