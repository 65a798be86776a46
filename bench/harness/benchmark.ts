export const RUNS = 5;

export interface Bench {
  /** An empty folder, removed afterwards. */
  folder: string;
  /** A size, reduced by `--scale`. */
  scaled(size: number): number;
}

export interface Figure {
  name: string;
  unit: 'ms' | 'MB' | 'x';
  value: number;
  /** Measured in the same run, so that it has met the same machine. */
  baseline: { name: string; value: number };
  /** The most that is allowed: a value, or a multiple of the baseline. Without one, it is only reported. */
  target?: { atMost: number } | { timesBaseline: number };
}

/** A share of cases, which is the same on every run. */
export interface Rate {
  name: string;
  met: number;
  total: number;
  /** In percent. */
  atLeast: number;
}

export type Result = Figure | Rate;

export type Benchmark = (bench: Bench) => Promise<Result[]>;

/** The value that this fraction of `values` do not exceed. */
export function percentile(values: number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil(fraction * sorted.length) - 1] ?? Number.NaN;
}

/** Runs a round of measurements `RUNS` times, and gives the median of each. */
export async function medians<Name extends string>(
  round: () => Promise<Record<Name, number>>,
): Promise<Record<Name, number>> {
  const rounds: Record<Name, number>[] = [];
  while (rounds.length < RUNS) rounds.push(await round());
  const names = Object.keys(rounds[0] ?? {}) as Name[];
  const median = (name: Name): number =>
    percentile(
      rounds.map((figures) => figures[name]),
      0.5,
    );
  return Object.fromEntries(names.map((name) => [name, median(name)])) as Record<Name, number>;
}

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
