import { groupBy, interleave } from './collections.ts';
import { sha256 } from './hash.ts';

/** More items than any budget can reach. */
const MAX_ITEMS = 300;

/** Seeded choices. Each mutator has its own seed, so that a change to one does not shuffle the others. */
export class Draw {
  readonly #hits: Map<string, number>;
  #state: number;

  /** `hits` counts the turns that each item has had, and is shared by all mutators. */
  constructor(seed: string, hits = new Map<string, number>()) {
    this.#state = Number.parseInt(sha256(seed).slice(0, 8), 16);
    this.#hits = hits;
  }

  /** Some of the items, shuffled, at a cost that does not grow with how many there are. */
  sample<T>(items: readonly T[], most = MAX_ITEMS): T[] {
    const swapped = new Map<number, number>();
    return Array.from({ length: Math.min(most, items.length) }, (_, at) => {
      const other = at + this.#below(items.length - at);
      const chosen = swapped.get(other) ?? other;
      swapped.set(other, swapped.get(at) ?? at);
      return items[chosen] as T;
    });
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.#below(items.length)];
  }

  /** Takes from each item in rounds, and within a round first from those that all mutators have hit least. */
  *across<T extends { path: string }, R>(items: readonly T[], each: (item: T) => Iterable<R>): Generator<R> {
    const hitsOn = ({ item }: Turn<T, R>): number => this.#hits.get(item.path) ?? 0;
    let round = this.sample(items).map((item): Turn<T, R> => ({ item }));
    while (round.length > 0) {
      const next: Turn<T, R>[] = [];
      while (round.length > 0) {
        const turn = round.reduce((least, other) => (hitsOn(other) < hitsOn(least) ? other : least));
        round.splice(round.indexOf(turn), 1);
        turn.results ??= each(turn.item)[Symbol.iterator]();
        const result = turn.results.next();
        if (result.done) continue;
        if (result.value !== undefined) this.#hits.set(turn.item.path, hitsOn(turn) + 1);
        next.push(turn);
        yield result.value;
      }
      round = next;
    }
  }

  /** One of each kind, before a second of any. */
  varied<T>(items: readonly T[], kindOf: (item: T) => string): Generator<T> {
    const kinds = [...groupBy(items, kindOf).values()];
    return interleave(this.sample(kinds).map((kind) => this.sample(kind)));
  }

  /** A linear congruential generator, of which only the high bits are used. */
  #below(limit: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }
}

interface Turn<T, R> {
  item: T;
  results?: Iterator<R>;
}
