import type { Cell } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Demonstration, Replay } from '../../../../../verifiers/demonstration.ts';
import { databaseOf } from '../../database.ts';
import { qualified, quoteName } from '../../sql.ts';
import { attempt, Trials } from '../behaviour/trial.ts';
import { oncePerDemonstration, replaysOf, solutionDates } from './replays.ts';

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
  columns: Map<string, Column>;
}

interface Column {
  digest?: Cell;
  /** A digest of the days of its values, without those on which a replay ran. Stamps leave it as it is. */
  otherDays?: Cell;
  isTime: boolean;
  isToday: boolean;
  hasDefault: boolean;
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
  const todays = new Set([new Date().toISOString().slice(0, 10)]);
  const summarise = (replay: Replay): Promise<Map<string, Summary>> =>
    Trials.on(replay, shown.context.job.signal, async (trials) => {
      for (const { day } of await trials.read<{ day: string }>('SELECT current_date AS day')) todays.add(day);
      return summariesOf(relations, trials, [...todays]);
    });
  // The later one comes first, so that all leave out the same days.
  const shifted = later && (await summarise(later));
  const [ours, second] = [await summarise(first), await summarise(again)];

  for (const [path, { rows, columns }] of ours) {
    const [soon, yearOn] = [second.get(path), shifted?.get(path)];
    if (soon?.rows !== rows) moving.unsteady.push(path);
    const otherRows = shifted !== undefined && yearOn?.rows !== rows;
    const moves = new Map<string, Movement>();
    let isDated = otherRows;
    for (const [name, column] of columns) {
      const { isTime, isToday, hasDefault } = column;
      const differs = (other: Summary | undefined, figure: keyof Column = 'digest'): boolean =>
        other?.rows === rows && other.columns.get(name)?.[figure] !== column[figure];
      const figure = isTime ? 'otherDays' : 'digest';
      // What an old default works out is not the solver's work.
      const fillsItself = isTime && hasDefault && !solutionDates(shown, name);
      // A result that holds for today stays frozen, so that validation fails until the expert has chosen a way out.
      const isResult = !fillsItself && differs(yearOn, figure) && !differs(soon, figure);
      const stamped = isTime && !isResult && (shifted ? differs(yearOn) : readsClock && isToday);
      if (differs(soon) || stamped) moves.set(name, isTime ? 'time' : 'random');
      isDated ||= isResult;
    }
    if (moves.size > 0) moving.columns.set(path, moves);
    if (soon?.rows === rows && isDated) moving.dated.push(path);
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

async function summariesOf(
  relations: Map<string, string>,
  trials: Trials,
  todays: string[],
): Promise<Map<string, Summary>> {
  const summaries = new Map<string, Summary>();
  for (const [path, relation] of relations) {
    const columns = await trials.read<{ name: string; category: string; hasDefault: boolean }>(
      `SELECT attname AS name, typcategory AS category, atthasdef AS "hasDefault"
       FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
       WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped`,
      [relation],
    );
    const figures = columns.map(({ name, category }) => {
      const text = `${quoteName(name)}::text`;
      const day = category === 'D' ? `substring(${text} FROM '^[0-9]+-..-..')` : 'NULL';
      return `sum(hashtextextended(${text}, 0)), bool_or(starts_with(${text}, current_date::text)),
        sum(hashtextextended(${day}, 0)) FILTER (WHERE ${day} <> ALL ('{${todays}}'::text[]))`;
    });
    const sql = `SET LOCAL statement_timeout = '60s'; SELECT ${['count(*)', ...figures].join(', ')} FROM ${relation}`;
    const found = await attempt(() => trials.rolledBack(() => trials.run(sql)));
    // A view that fails has no rows that could move.
    if (found instanceof TaskwrightError) continue;
    const [rows, ...cells] = found.rows[0] ?? [];
    const entries = columns.map(({ name, category, hasDefault }, at) => {
      const [digest, today, otherDays] = cells.slice(3 * at);
      const column = { digest, otherDays, isTime: category === 'D', isToday: today === 't', hasDefault };
      return [name, column] as const;
    });
    summaries.set(path, { rows: String(rows), columns: new Map(entries) });
  }
  return summaries;
}
