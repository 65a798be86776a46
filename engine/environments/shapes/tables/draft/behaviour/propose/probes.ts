import type { Cell } from '#shared/database.ts';
import type { Probe } from './survey.ts';
import type { Slot } from './values.ts';

const MOST_HALVINGS = 40;
/** Zero often takes two, since it changes nothing. */
const MOST_EDGES = 5;

/** What kind of thing a probe did, without its particular values. */
export function effectOf({ outcome: { error, rows, changes } }: Probe): string {
  if (error)
    return `${error.code} ${error.message
      .slice(0, 24)
      .replace(/[-\d.]+/g, '')
      .slice(0, 12)}`;
  const [cell] = rows[0] ?? [];
  const result =
    rows.length === 0 ? 'none' : cell === null || /^([tf]|0(\.0+)?)$/.test(cell ?? '') ? cell : 'some';
  const tables = Array.from(changes, ([table, { added, removed }]) => [
    table,
    added.length > 0,
    removed.length > 0,
  ]);
  return JSON.stringify([result, tables]);
}

/** Whether it succeeded, or the solution's own code refused it. Any other error is an accident of the probe. */
export function isTelling(probe: Probe | undefined): probe is Probe {
  const error = probe?.outcome.error;
  if (!error) return probe !== undefined;
  return error.from === 'raise' || (error.from === 'routine' && error.code.startsWith('23'));
}

/**
 * Tries each value. Where two numbers in a row have different effects, it also finds the two neighbours between
 * which the effect changes: a limit may come from the data, and then stands nowhere in the source.
 */
export async function sweep(
  { category, scale }: Pick<Slot, 'category' | 'scale'>,
  values: Cell[],
  probeWith: (value: Cell) => Promise<Probe | undefined>,
): Promise<Probe[]> {
  const tried: { steps: number; probe: Probe }[] = [];
  for (const value of values) {
    const probe = await probeWith(value);
    if (isTelling(probe)) tried.push({ steps: Math.round(Number(value ?? Number.NaN) * 10 ** scale), probe });
  }
  const sorted =
    category === 'N'
      ? tried.filter(({ steps }) => Number.isSafeInteger(steps)).sort((a, b) => a.steps - b.steps)
      : [];
  const edges: Probe[] = [];
  for (const [at, next] of sorted.entries()) {
    let [low, high] = [sorted[at - 1] ?? next, next];
    if (effectOf(low.probe) === effectOf(high.probe) || edges.length >= 2 * MOST_EDGES) continue;
    for (let round = 0; high.steps - low.steps > 1 && round < MOST_HALVINGS; round++) {
      const steps = Math.floor((low.steps + high.steps) / 2);
      const probe = await probeWith((steps / 10 ** scale).toFixed(scale));
      if (!isTelling(probe)) break;
      if (effectOf(probe) === effectOf(low.probe)) low = { steps, probe };
      else high = { steps, probe };
    }
    edges.push({ ...low.probe, edge: true }, { ...high.probe, edge: true });
  }
  return [...edges, ...tried.map(({ probe }) => probe)];
}

/** As many different aims and effects as fit, and edges before the rest. */
export function mostTelling(probes: Probe[], most: number): Probe[] {
  const seen = new Set<string>();
  const taken = new Map<string, number>();
  const ranked = probes.flatMap((probe) => {
    const text = JSON.stringify(probe.statement);
    if (seen.has(text)) return [];
    seen.add(text);
    const kind = `${probe.aim} ${effectOf(probe)} ${probe.edge}`;
    const rank = taken.get(kind) ?? 0;
    taken.set(kind, rank + 1);
    return [{ probe, rank: probe.edge ? rank / 3 : rank }];
  });
  const kept = new Set(ranked.toSorted((a, b) => a.rank - b.rank).slice(0, most));
  return ranked.filter((each) => kept.has(each)).map(({ probe }) => probe);
}
