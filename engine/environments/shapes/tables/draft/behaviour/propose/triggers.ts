import { mentions } from '../../../../../../requirements/words.ts';
import { numbersIn } from '../sql-text.ts';
import { effectOf, isTelling, mostTelling, sweep } from './probes.ts';
import type { Probe, Proposal, Survey } from './survey.ts';
import { deleteOf, insertOf, type Row, settable, type TableFacts, updateOf } from './table.ts';
import { copyOf, inventRow, specimensOf, variantsOf } from './values.ts';

const MOST_PROBES = 48;
const MOST_COLUMNS = 6;
const MOST_COPIES = 12;

const TRIGGERS = `
  SELECT format('%I.%I', nspname, relname) AS table, nspname AS schema, kind, relname || ' ' || name AS tag, text
  FROM (
    SELECT tgrelid, 'trigger', tgname, pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal AND tgparentid = 0
    UNION ALL SELECT ev_class, 'rule', rulename, pg_get_ruledef(oid) FROM pg_rewrite WHERE ev_type <> '1'
  ) found (relation, kind, name, text)
    JOIN pg_class c ON c.oid = relation JOIN pg_namespace n ON n.oid = relnamespace
  ORDER BY 1, 4`;

/** For each table whose triggers or rules changed: real inserts, updates and deletes, that set them off or not. */
export async function* proposeForTriggers(survey: Survey): AsyncGenerator<Proposal> {
  const all =
    await survey.trials.read<Record<'table' | 'schema' | 'kind' | 'tag' | 'text', string>>(TRIGGERS);
  const changed = all.filter(
    ({ kind, schema, tag, text }) =>
      survey.openness.isChanged(kind, schema, tag) || survey.callsChanged(text),
  );
  for (const name of new Set(changed.map(({ table }) => table))) {
    const table = await survey.table(name);
    const source = survey.sourceOf(
      changed.flatMap((each) => (each.table === name ? each.text : [])).join(';\n'),
    );
    const rows = await specimensOf(survey, table, source, 2);
    const probes: Probe[] = [];
    for (const [at, row] of rows.entries())
      probes.push(...(await writesTo({ survey, table, source, row, thorough: at < 2 })));
    if (rows.length === 0) probes.push(...(await writesToEmpty(survey, table, source)));
    yield { subject: `writes to ${table.name}`, probes: mostTelling(probes, MOST_PROBES) };
  }
}

interface Target {
  survey: Survey;
  table: TableFacts;
  source: string;
  row: Row;
  /** Whether numbers and dates are varied too, and not only the values that stand for a case. */
  thorough: boolean;
  /** Adds the row, if the table lacks it. */
  setup?: string;
}

async function writesToEmpty(survey: Survey, table: TableFacts, source: string): Promise<Probe[]> {
  const row = await inventRow(survey, table, source);
  const target = { survey, table, source, row, thorough: true };
  return [...(await inserts(target, row)), ...(await writesTo({ ...target, setup: insertOf(table, row) }))];
}

async function writesTo(target: Target): Promise<Probe[]> {
  const { survey, table, row, setup } = target;
  const copy = await copyOf(survey, table, row);
  const deletes = [
    await survey.probe('delete', { setup, sql: deleteOf(table, row) }),
    // Nothing refers to a new row, so no foreign key keeps it.
    await survey.probe('delete new', { setup: insertOf(table, copy), sql: deleteOf(table, copy) }),
  ];
  return [
    ...(await inserts(target, copy)),
    ...(await updates(target)),
    ...deletes.filter(isTelling),
    ...(target.thorough ? await manyRows(target) : []),
  ];
}

function columnsToVary({ table, source, thorough }: Target): TableFacts['columns'] {
  return settable(table)
    .filter(({ name, key, parent }) => mentions(source, name) && (!key || parent))
    .filter(({ category }) => thorough || 'SEB'.includes(category))
    .slice(0, MOST_COLUMNS);
}

async function inserts(target: Target, copy: Row): Promise<Probe[]> {
  const { survey, table, source, setup, thorough } = target;
  const probes = [await survey.probe('insert', { setup, sql: insertOf(table, copy) })].filter(isTelling);
  for (const column of thorough ? columnsToVary(target) : []) {
    const values = await variantsOf(survey, table, column, copy, source);
    const insert = (value: Row[string]): Promise<Probe | undefined> =>
      survey.probe(`insert ${column.name}`, {
        setup,
        sql: insertOf(table, { ...copy, [column.name]: value }),
      });
    probes.push(...(await sweep(column.parent ? { ...column, category: '' } : column, values, insert)));
  }
  return probes;
}

async function updates(target: Target): Promise<Probe[]> {
  const { survey, table, source, row, setup } = target;
  const named = columnsToVary(target);
  const bystander = settable(table).find(
    (column) =>
      !column.key && !column.parent && !mentions(source, column.name) && 'SN'.includes(column.category),
  );
  const probes: Probe[] = [];
  for (const column of [...named, ...(bystander ? [bystander] : [])]) {
    const { name } = column;
    const update = (value: Row[string], aim = `update ${name}`): Promise<Probe | undefined> =>
      survey.probe(aim, { setup, sql: updateOf(table, name, value, row) });
    const values = await variantsOf(survey, table, column, row, column === bystander ? '' : source);
    const some = column === bystander ? values.filter((value) => !(Number(value) <= 0)).slice(0, 2) : values;
    probes.push(...(await sweep(column.parent ? { ...column, category: '' } : column, some, update)));
    // Whether an update that changes nothing sets a trigger off is open, unless the solution sees to it.
    const idle = name in row ? await update(row[name] ?? null, `keep ${name}`) : undefined;
    if (idle && !idle.outcome.error && idle.outcome.changes.size === 0) probes.push(idle);
  }
  return probes;
}

/** Tells a trigger on each row from one on each statement, and finds a limit on the number of rows. */
async function manyRows(target: Target): Promise<Probe[]> {
  const { survey, table, source, row, setup } = target;
  const probes: (Probe | undefined)[] = [];
  for (const column of setup
    ? []
    : columnsToVary(target)
        .filter(({ unique }) => !unique)
        .slice(0, 2)) {
    const [value = null] = await variantsOf(survey, table, column, row, '');
    probes.push(
      await survey.probe('update many', {
        sql: updateOf(table, column.name, value, ...table.rows.slice(0, 3)),
      }),
    );
  }
  const limit = /\bcount\s*\(/i.test(source)
    ? Math.max(1, ...numbersIn(source).filter((n) => n < MOST_COPIES))
    : 1;
  const copies: Row[] = [];
  let last: Probe | undefined;
  while (copies.length <= limit) {
    copies.push(await copyOf(survey, table, row, copies.length));
    const probe = await survey.probe('insert many', { setup, sql: insertOf(table, ...copies) });
    if (!isTelling(probe)) break;
    if (last && effectOf(last) !== effectOf(probe))
      probes.push({ ...last, edge: true }, { ...probe, edge: true });
    last = probe;
  }
  return [...probes, last].filter(isTelling);
}
