import type { Statement } from '#shared/behaviour.ts';
import type { Cell } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { mentions } from '../../../../../../requirements/words.ts';
import { readTemplate } from '../../../../../../support/package.ts';
import { quoteName } from '../../../sql.ts';
import type { Openness } from '../openness.ts';
import { attempt, type Outcome, type Trials } from '../trial.ts';
import { type ColumnFacts, isPlain, type Relation, type Row, type TableFacts } from './table.ts';

const ROWS_LOOKED_AT = 20_000;
/** To find its changes, a probe scans each table that it writes to. This bounds that, for one proposal. */
const MOST_ROWS_SCANNED = 20_000_000;
const SPREAD = 8;
const VALUES = 12;

const RELATION = `json_build_object('sql', format('%I.%I', nspname, relname), 'schema', nspname, 'name', relname, 'kind', relkind, 'estimate', greatest(reltuples, 0))`;
export const IS_OWN_SCHEMA = `nspname !~ '^(pg_|information_schema$)'`;

export interface Routine {
  /** With its schema. */
  sql: string;
  schema: string;
  name: string;
  /** Its body. */
  source: string;
}

/** A statement that was tried on the solved state. */
export interface Probe {
  statement: Statement;
  outcome: Outcome;
  /** What was varied. Of the probes that vary one thing with one effect, few are kept. */
  aim: string;
  /** It lies just beside one with another effect. */
  edge?: boolean;
}

/** The probes of one policy, trigger, function or view. */
export interface Proposal {
  subject: string;
  probes: Probe[];
  /** The function's name, if the instruction wants its rows sorted. */
  sorted?: string;
}

/** What proposals need to know about the solved state, and their way to try statements on it. */
export class Survey {
  readonly trials: Trials;
  readonly openness: Openness;
  readonly relations: Relation[];
  readonly routines: Routine[];
  /** By the probes of the proposal that is being made. */
  rowsScanned = 0;
  readonly #tables = new Map<string, TableFacts>();

  private constructor(trials: Trials, openness: Openness, relations: Relation[], routines: Routine[]) {
    this.trials = trials;
    this.openness = openness;
    this.relations = relations;
    this.routines = routines;
  }

  static async of(trials: Trials, openness: Openness): Promise<Survey> {
    const relations = await trials.read<{ relation: Relation }>(
      `SELECT ${RELATION} AS relation FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
       WHERE relkind IN ('r', 'p', 'v', 'm') AND relispopulated AND ${IS_OWN_SCHEMA} ORDER BY nspname, relname`,
    );
    const routines = await trials.read<Routine>(
      `SELECT format('%I.%I', nspname, proname) AS sql, nspname AS schema, proname AS name,
         coalesce(pg_get_function_sqlbody(p.oid), prosrc) AS source
       FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace JOIN pg_language l ON l.oid = prolang
       WHERE ${IS_OWN_SCHEMA} AND lanname NOT IN ('c', 'internal') ORDER BY 1, 4`,
    );
    return new Survey(
      trials,
      openness,
      relations.map(({ relation }) => relation),
      routines,
    );
  }

  /** The routines that some SQL calls, directly or not. */
  calledBy(sql: string): Routine[] {
    const called = new Set(this.routines.filter(({ name }) => mentions(sql, name)));
    for (const { source } of called) {
      for (const routine of this.routines) if (mentions(source, routine.name)) called.add(routine);
    }
    return [...called];
  }

  /** Some SQL, followed by all that it calls. */
  sourceOf(sql: string): string {
    return [sql, ...this.calledBy(sql).map(({ source }) => source)].join(';\n');
  }

  callsChanged(sql: string): boolean {
    return this.calledBy(sql).some(({ schema, name }) => this.openness.isChanged('function', schema, name));
  }

  async tablesIn(source: string): Promise<TableFacts[]> {
    const tables = [];
    for (const { sql, name, kind } of this.relations) {
      if (kind !== 'v' && mentions(source, name)) tables.push(await this.table(sql));
    }
    return tables;
  }

  async table(sql: string): Promise<TableFacts> {
    const table = this.#tables.get(sql) ?? (await this.#read(sql));
    this.#tables.set(sql, table);
    return table;
  }

  /** Undefined if it cannot be set up, or is too slow for a check. */
  async probe(aim: string, given: Statement): Promise<Probe | undefined> {
    if (this.rowsScanned > MOST_ROWS_SCANNED) return undefined;
    const statement = { ...given, lenient: true };
    const outcome = await attempt(() => this.trials.observe(statement, '1s'));
    if (outcome instanceof TaskwrightError) return undefined;
    this.rowsScanned += this.rowsScannedFor(outcome);
    return { statement, outcome, aim };
  }

  rowsScannedFor({ changes }: Outcome): number {
    return this.relations.reduce((sum, { sql, estimate }) => sum + (changes.has(sql) ? estimate : 0), 0);
  }

  /** A few rows that meet a condition, the same ones every time. */
  async rowsOf(
    table: Pick<TableFacts, 'sql' | 'columns'>,
    condition = 'true',
    most = SPREAD,
  ): Promise<Row[]> {
    const steady = table.columns.filter(({ open }) => !open).map(({ name }) => quoteName(name));
    const { columns, rows } = await this.trials.rolledBack(() =>
      this.trials.run(
        `SELECT * FROM (SELECT * FROM ${table.sql} WHERE ${condition} LIMIT ${ROWS_LOOKED_AT}) some_rows
         ORDER BY md5(ROW(${steady.join(', ')})::text) LIMIT ${most}`,
      ),
    );
    return rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at] ?? null])));
  }

  async #read(sql: string): Promise<TableFacts> {
    const relation = this.relations.find((each) => each.sql === sql);
    if (!relation) throw new TaskwrightError('bad-input', `${sql} cannot be read.`);
    const { trials } = this;
    const columns = await trials.read<ColumnFacts>(readTemplate('tables/behaviour-columns.sql'), [sql]);
    const some = `(SELECT * FROM ${sql} LIMIT ${ROWS_LOOKED_AT}) some_rows`;
    const size = await trials.rolledBack(async () => {
      for (const column of columns) {
        const { rows } = await trials.run(valuesQuery(column, some, sql));
        const [, distinct, least = null, greatest = null]: Cell[] = rows[0] ?? [];
        const open = this.openness.isOpen(relation, column);
        Object.assign(column, {
          open,
          values: rows.map(([value]) => value),
          distinct: Number(distinct ?? 0),
          least,
          greatest,
        });
      }
      return Number((await trials.run(`SELECT count(*) FROM ${some}`)).rows[0]?.[0]);
    });
    return { ...relation, columns, size, rows: await this.rowsOf({ sql, columns }) };
  }
}

function valuesQuery(column: ColumnFacts, some: string, whole: string): string {
  const name = `${quoteName(column.name)}${isPlain(column) ? '' : '::text'}`;
  // A fresh key must be above every row's, and not only those that are looked at.
  const greatest = column.unique ? `(SELECT max(${name}) FROM ${whole})` : `max(${name}) OVER ()`;
  const range = 'ND'.includes(column.category) ? `, min(${name}) OVER (), ${greatest}` : '';
  return `SELECT ${name}, count(*) OVER ()${range} FROM ${some} WHERE ${name} IS NOT NULL
    GROUP BY 1 ORDER BY count(*) DESC, md5(${name}::text) LIMIT ${VALUES}`;
}
