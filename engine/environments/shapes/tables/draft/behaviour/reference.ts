import type { Reference } from '#shared/behaviour.ts';
import type { DatabaseObject } from '#shared/database.ts';
import { badInput } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import type { Database } from '../../database.ts';
import { qualified, quoteName } from '../../sql.ts';
import type { Openness } from './openness.ts';
import type { Trials } from './trial.ts';
import { queryOf } from './tuning.ts';

/** The columns that a query reads, through any views. Of a table that only a function reads, all of them. */
const INPUTS = `
  WITH RECURSIVE used (relation, place) AS (
    SELECT 'pg_temp.reference'::regclass::oid, 0
    UNION SELECT refobjid, refobjsubid FROM used JOIN pg_rewrite r ON ev_class = relation
      JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid AND refclassid = 'pg_class'::regclass
  )
  SELECT format('SELECT %s FROM %I.%I', (
      SELECT string_agg(quote_ident(attname), ', ' ORDER BY attnum) FROM pg_attribute
      WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped
        AND ((c.oid, attnum) IN (TABLE used) OR c.oid NOT IN (SELECT relation FROM used))
    ), nspname, relname)
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'm') AND nspname !~ '^pg_' AND (c.oid IN (SELECT relation FROM used)
    OR NOT relispartition AND c.oid IN (SELECT relation FROM pg_locks WHERE pid = pg_backend_pid()))
  ORDER BY 1`;

const PATIENT = "SET LOCAL statement_timeout = '20s'";
const NUMBER = /^(numeric(\(.*\))?|double precision|real|smallint|integer|bigint)$/;

/** A reference as it reads the initial state. */
export interface Inputs {
  columns: string[];
  /** The digest of each query for what it reads. */
  digests: Record<string, string>;
}

export interface Referred {
  /** The query for the rows that are checked. */
  sql: string;
  reference: string;
  size: number;
  inputs: Inputs['digests'];
}

/** By its path, by its name, or by its schema and name. */
export function findTarget({ entries }: Database, name: string): DatabaseObject | undefined {
  const relations = [...entries.values()].filter(({ table, kind }) => table || kind === 'view');
  const namesOf = (object: DatabaseObject): string[] => [
    object.path,
    object.name,
    `${object.schema}.${object.name}`,
  ];
  const bare = name.replaceAll('"', '');
  return (
    relations.find((object) => namesOf(object).includes(bare)) ??
    relations.find((object) => namesOf(object).some((each) => each.toLowerCase() === bare.toLowerCase()))
  );
}

/** It must run on the initial state, or it would rest on something that the solver makes. */
export function readInputs(trials: Trials, { sql }: Reference): Promise<Inputs> {
  const query = queryOf(sql);
  return trials.rolledBack(async () => {
    await trials.run(`${PATIENT}; CREATE TEMPORARY VIEW reference AS ${query}`);
    await trials.digest(query);
    const digests: Inputs['digests'] = {};
    for (const [source] of (await trials.run(INPUTS)).rows)
      digests[String(source)] = await trials.digest(String(source));
    return { columns: (await trials.run('SELECT * FROM pg_temp.reference LIMIT 0')).columns, digests };
  });
}

/** Proves on a solved state that the inputs are as they were, and that the table has the reference's rows. */
export async function refer(
  trials: Trials,
  reference: Reference,
  { columns, digests }: Inputs,
  after: Database,
  openness: Openness,
): Promise<Referred> {
  const target = findTarget(after, reference.table);
  if (!target) throw badInput(`The solved state has no table or view "${reference.table}".`);
  const query = queryOf(reference.sql);
  const select = (names: string[]): string =>
    `SELECT ${names.map(quoteName).join(', ')} FROM ${qualified(target)}`;
  return trials.rolledBack(async () => {
    await trials.run(PATIENT);
    const held = (await trials.run(`SELECT * FROM ${qualified(target)} LIMIT 0`)).columns;
    const strays = columns.filter((name) => !held.includes(name));
    if (strays.length > 0)
      throw badInput(
        `${target.name} has no column ${sample(strays)}. Name each column of the query after one of: ${held.join(', ')}.`,
      );
    for (const [source, digest] of Object.entries(digests)) {
      if ((await trials.digest(source)) !== digest)
        throw badInput(
          `The solution changes what it reads (${source}). Read only what stays, or give the instruction an as-of date.`,
        );
    }
    const types = await trials.run(
      'SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = $1::regclass',
      [qualified(target)],
    );
    const typeOf = new Map(types.rows.map(([name, type]) => [name, type]));
    const sql = select(columns);
    const alike = columns.map((name) =>
      NUMBER.test(typeOf.get(name) ?? '')
        ? `${quoteName(name)}::numeric::float8`
        : `${quoteName(name)}::${typeOf.get(name)}`,
    );
    const [wanted, found] = [
      await trials.digest(`SELECT ${alike} FROM (${query}\n) given`),
      await trials.digest(`SELECT ${alike} FROM (${sql}) given`),
    ];
    const [size, heldSize] = [Number.parseInt(wanted, 10), Number.parseInt(found, 10)];
    if (wanted !== found)
      throw badInput(
        `It gives ${size === heldSize ? 'other values than' : `${size} rows, and not the ${heldSize} that`} the solution leaves in ${target.name}. Mend one of them.`,
      );

    // The table's rows are no longer frozen, so its other columns are held to what they are, beside its key.
    const isOpen = (name: string): boolean =>
      openness.moves(target.path, name) || openness.isFreeColumn(qualified(target), name, false);
    const rest = held.filter((name) => !columns.includes(name) && !isOpen(name));
    const unread = rest.filter((name) => openness.isNew(target.path, name));
    if (unread.length > 0)
      throw badInput(
        `Nothing would check the column ${sample(unread)} of ${target.name}. Add it to the query.`,
      );
    const others = select([
      ...(target.table?.key ?? []).filter((name) => !rest.includes(name) && !isOpen(name)),
      ...rest,
    ]);
    const inputs = rest.length > 0 ? { ...digests, [others]: await trials.digest(others) } : digests;
    return { sql, reference: query, size, inputs };
  });
}
