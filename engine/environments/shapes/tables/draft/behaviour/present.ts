import type { BehaviourList, Gave, ShownBehaviour } from '#shared/behaviour.ts';
import { count } from '#shared/format.ts';
import type { Demonstration } from '../../../../../verifiers/demonstration.ts';
import { databaseOf } from '../../database.ts';
import type { Recorded } from './file.ts';
import { datedIn, type Planned, planBehaviours } from './plan.ts';
import type { Outcome } from './trial.ts';

const ROWS_SHOWN = 20;

export async function listBehaviours(shown: Demonstration, recorded: Recorded): Promise<BehaviourList> {
  const planned = await planBehaviours(shown, recorded);
  const objects = [...databaseOf(shown.solved.snapshot).entries.values()];
  return {
    behaviours: planned.map(presentBehaviour),
    dismissed: recorded.dismissed,
    roles: objects.filter(({ kind }) => kind === 'role').map(({ name }) => name),
    dated: await datedIn(shown, planned),
  };
}

export function presentBehaviour({ id, origin, subject, behaviour, result }: Planned): ShownBehaviour {
  const about = { id, origin, subject, behaviour };
  const only = (summary: string): ShownBehaviour => ({ ...about, gave: { summary, grids: [] } });
  switch (result.kind) {
    case 'problem':
      return { ...about, problem: result.message };
    case 'statement':
      return { ...about, gave: presentOutcome(result.outcome) };
    case 'tuning': {
      const { initial, solved, bound } = result.costs;
      return only(
        `${count(result.size, 'row')}. The estimated cost falls from ${initial} to ${solved}, and may be ${bound}.`,
      );
    }
    case 'reference':
      return only(`${count(result.size, 'row')}, the same as the solution leaves.`);
  }
}

function presentOutcome({ error, columns, rows, changes }: Outcome): Gave {
  if (error) return { summary: `Error ${error.code}: ${error.message}`, grids: [] };
  const grids = [
    { title: 'Result', columns, rows },
    ...[...changes].flatMap(([table, change]) => [
      { title: `${table}, before`, columns: change.columns, rows: change.removed },
      { title: `${table}, after`, columns: change.columns, rows: change.added },
    ]),
  ];
  const [only] = rows.length === 1 && columns.length === 1 ? (rows[0] ?? []) : [];
  const parts = [
    ...(only ? [`Gives ${only}`] : columns.length > 0 && only !== '' ? [count(rows.length, 'row')] : []),
    ...Array.from(changes, ([table, { added, removed }]) => {
      const verb = removed.length === 0 ? 'added to' : added.length === 0 ? 'removed from' : 'changed in';
      return `${count(Math.max(added.length, removed.length), 'row')} ${verb} ${table.replace(/^public\./, '')}`;
    }),
  ];
  return {
    summary: parts.join(', ') || 'No change',
    grids: grids
      .filter((grid) => grid.rows.length > 0)
      .map((grid) => ({ ...grid, rows: grid.rows.slice(0, ROWS_SHOWN) })),
  };
}
