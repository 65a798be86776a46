import type { Cell } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Demonstration, Replay } from '../../../../../verifiers/demonstration.ts';
import { databaseOf } from '../../database.ts';
import { qualified, quoteName } from '../../sql.ts';
import { attempt, Trials } from '../behaviour/trial.ts';
import { oncePerDemonstration, replaysOf } from './replays.ts';

export type Movement = 'time' | 'random';

export interface Moving {
  /** By table path, the columns whose values differ between honest replays. No draft freezes them. */
  columns: Map<string, Map<string, Movement>>;
  /** The paths of the tables and views in which more than a time stamp depends on the date. */
  dated: string[];
  /** Those that have another number of rows at each replay. */
  unsteady: string[];
}

/** A table's rows, in brief. */
interface Summary {
  rows: string;
  columns: Map<string, { digest?: Cell; isTime: boolean; isToday: boolean }>;
}

export const movingColumns = async (shown: Demonstration): Promise<Moving['columns']> =>
  (await movingOf(shown)).columns;

export const movingOf = oncePerDemonstration(async (shown): Promise<Moving> => {
  const moving: Moving = { columns: new Map(), dated: [], unsteady: [] };
  const { again, later, readsClock } = await replaysOf(shown);
  if (!again) return moving;
  const first = { sandbox: shown.sandbox, end: shown.solved };
  const relations = changedRelations(shown, [first, again, later ?? first]);
  if (relations.size === 0) return moving;
  const summarise = (replay: Replay): Promise<Map<string, Summary>> =>
    Trials.on(replay, shown.context.job.signal, (trials) => summariesOf(relations, trials));
  const [ours, second, shifted] = [
    await summarise(first),
    await summarise(again),
    later && (await summarise(later)),
  ];

  for (const [path, { rows, columns }] of ours) {
    const [soon, yearOn] = [second.get(path), shifted?.get(path)];
    if (soon?.rows !== rows) moving.unsteady.push(path);
    const otherRows = shifted !== undefined && yearOn?.rows !== rows;
    const differs = (other: Summary | undefined, name: string): boolean =>
      other?.rows === rows && other.columns.get(name)?.digest !== columns.get(name)?.digest;
    const moves = new Map<string, Movement>();
    // A result that holds for today stays frozen, so that validation fails until the expert has chosen a way out.
    const results = [...columns].filter(
      ([name, { isTime }]) => !isTime && differs(yearOn, name) && !differs(soon, name),
    );
    for (const [name, { isTime, isToday }] of columns) {
      const stamped = shifted ? differs(yearOn, name) : readsClock && isToday;
      if (differs(soon, name) || (isTime && stamped)) moves.set(name, isTime ? 'time' : 'random');
    }
    if (moves.size > 0) moving.columns.set(path, moves);
    if (soon?.rows === rows && (otherRows || results.length > 0)) moving.dated.push(path);
  }
  return moving;
});

/** The name of each table or view that any of the replays changes, by its path. */
function changedRelations({ initial }: Demonstration, replays: Replay[]): Map<string, string> {
  const changes = replays.flatMap(({ end }) => databaseOf(initial).diff(databaseOf(end.snapshot)));
  return new Map(
    changes.flatMap((change) =>
      change.type !== 'object-removed' && (change.after.table || change.after.kind === 'view')
        ? [[change.path, qualified(change.after)]]
        : [],
    ),
  );
}

async function summariesOf(relations: Map<string, string>, trials: Trials): Promise<Map<string, Summary>> {
  const summaries = new Map<string, Summary>();
  for (const [path, relation] of relations) {
    const columns = await trials.read<{ name: string; category: string }>(
      `SELECT attname AS name, typcategory AS category FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
       WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped`,
      [relation],
    );
    const figures = columns.map(({ name }) => {
      const text = `${quoteName(name)}::text`;
      return `sum(hashtextextended(${text}, 0)), bool_or(starts_with(${text}, current_date::text))`;
    });
    const sql = `SET LOCAL statement_timeout = '60s'; SELECT ${['count(*)', ...figures].join(', ')} FROM ${relation}`;
    const found = await attempt(() => trials.rolledBack(() => trials.run(sql)));
    // A view that fails has no rows that could move.
    if (found instanceof TaskwrightError) continue;
    const [rows, ...cells] = found.rows[0] ?? [];
    const entries = columns.map(({ name, category }, at) => {
      const column = { digest: cells[2 * at], isTime: category === 'D', isToday: cells[2 * at + 1] === 't' };
      return [name, column] as const;
    });
    summaries.set(path, { rows: String(rows), columns: new Map(entries) });
  }
  return summaries;
}
