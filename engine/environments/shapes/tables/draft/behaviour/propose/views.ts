import { mentions } from '../../../../../../requirements/words.ts';
import { mostTelling } from './probes.ts';
import type { Probe, Proposal, Survey } from './survey.ts';
import { deleteOf, insertOf, type Relation, settable, type TableFacts, updateOf } from './table.ts';
import { copyOf, specimensOf, variantsOf } from './values.ts';

const MOST_PROBES = 20;
const MOST_TRIES = 120;
/** Each probe reads the view twice, in every verdict. Its estimated cost is the same on every machine. */
const COST_BUDGET = 40_000;
/** Which of two equal rows such a view shows is open, and a copied value makes equal rows. */
const BREAKS_TIES = /\b(limit|row_number|ntile|distinct on|fetch first|lag|lead|first_value|last_value)\b/i;

/** Changes to the inputs of each view that changed. They show what today's rows cannot, such as a lost filter. */
export async function* proposeForViews(survey: Survey): AsyncGenerator<Proposal> {
  const { openness } = survey;
  for (const view of survey.relations) {
    if (!openness.isChanged('view', view.schema, view.name) || !openness.isSettled('view', view)) continue;
    const most = Math.min(MOST_PROBES, Math.floor(COST_BUDGET / (await costOf(survey, view))));
    const source = survey.sourceOf(await definitionOf(survey, view));
    const tables = (await survey.tablesIn(source)).filter(({ kind, size }) => kind !== 'm' && size > 0);
    const tries = Math.ceil((MOST_TRIES * most) / MOST_PROBES / tables.length);
    const probes: Probe[] = [];
    for (const table of tables) {
      for (const [aim, sql] of (await changesTo(survey, table, source)).slice(0, tries)) {
        const probe = await survey.probe(`${aim} ${table.name}`, { sql, watch: [view.sql] });
        // Whether a row with nothing joined to it belongs in a view is open, unless the solution lists it.
        const isOpen = aim === 'insert' && !probe?.outcome.changes.has(view.sql);
        if (probe && !probe.outcome.error && !isOpen) probes.push(probe);
      }
    }
    const [moving, still] = [true, false].map((wanted) =>
      probes.filter(({ outcome }) => outcome.changes.has(view.sql) === wanted),
    );
    const quiet = mostTelling(still ?? [], Math.floor(most / 4));
    yield {
      subject: `${view.name} follows its inputs`,
      probes: [...mostTelling(moving ?? [], most - quiet.length), ...quiet],
    };
  }
}

async function costOf({ trials }: Survey, view: Relation): Promise<number> {
  return trials.rolledBack(() => trials.cost(`SELECT * FROM ${view.sql}`));
}

/** With the definitions of the views that it reads. */
async function definitionOf({ trials, relations }: Survey, view: Relation): Promise<string> {
  const views = new Set([view]);
  let source = '';
  for (const { sql } of views) {
    const [found] = await trials.read<{ text: string }>('SELECT pg_get_viewdef($1::regclass) AS text', [sql]);
    source += found?.text;
    for (const other of relations) if (other.kind === 'v' && mentions(source, other.name)) views.add(other);
  }
  return source;
}

/** Each with its aim, and the aims in turn, so that the first few are varied. */
async function changesTo(survey: Survey, table: TableFacts, source: string): Promise<[string, string][]> {
  const ties = BREAKS_TIES.test(source);
  const named = settable(table).filter(({ name, key }) => !key && mentions(source, name));
  const changes: { turn: number; change: [string, string] }[] = [];
  for (const [at, row] of (await specimensOf(survey, table, source, 3)).entries()) {
    if (!ties)
      changes.push({ turn: at, change: ['insert', insertOf(table, await copyOf(survey, table, row))] });
    changes.push({ turn: at, change: ['delete', deleteOf(table, row)] });
    for (const column of named) {
      const values = await variantsOf(survey, table, column, row, source);
      const sane = values.filter((value) => value === null || !(Number(value) < 0));
      for (const [rank, value] of (ties && column.category !== 'S' ? sane.slice(-1) : sane).entries())
        changes.push({
          turn: at + rank / 3,
          change: [`update ${column.name}`, updateOf(table, column.name, value, row)],
        });
    }
  }
  return changes.sort((a, b) => a.turn - b.turn).map(({ change }) => change);
}
