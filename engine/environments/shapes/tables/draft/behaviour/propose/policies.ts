import type { Statement } from '#shared/behaviour.ts';
import { mentions } from '../../../../../../requirements/words.ts';
import { quoteName } from '../../../sql.ts';
import { isDenied } from '../expect.ts';
import { stringsIn } from '../sql-text.ts';
import { mostTelling } from './probes.ts';
import type { Probe, Proposal, Survey } from './survey.ts';
import {
  conditionFor,
  deleteOf,
  identityOf,
  insertOf,
  type Row,
  settable,
  type TableFacts,
  updateOf,
} from './table.ts';
import { copyOf, inventRow, variantsOf } from './values.ts';

const MOST_ROLES = 6;
const MOST_PROBES = 40;
const MOST_SETTING_TRIES = 60;
const MOST_LISTED_ROWS = 60;
const MOST_ROWS_WRITTEN = 4000;
const STAND_IN = 'behaviour_check';
/** Keeps foreign keys and triggers from stopping a statement that the policies would let through. */
const UNCHECKED = 'SET LOCAL session_replication_role = replica';

const SECURED_TABLES = `
  SELECT format('%I.%I', nspname, relname) AS table, nspname AS schema, relname AS name,
    ARRAY(SELECT relname || ' ' || polname FROM pg_policy WHERE polrelid = c.oid) AS tags,
    (SELECT coalesce(string_agg(concat(pg_get_expr(polqual, c.oid), ';', pg_get_expr(polwithcheck, c.oid)), ';' ORDER BY polname), '')
      FROM pg_policy WHERE polrelid = c.oid) AS text,
    ARRAY(SELECT rolname FROM pg_roles r WHERE NOT rolsuper AND rolname !~ '^pg_'
      AND (has_any_column_privilege(r.oid, c.oid, 'SELECT, INSERT, UPDATE') OR has_table_privilege(r.oid, c.oid, 'DELETE'))
      ORDER BY EXISTS (SELECT FROM pg_policy WHERE polrelid = c.oid AND r.oid = ANY (polroles)) DESC, rolname) AS roles
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE relrowsecurity ORDER BY 1`;

type Secured = Record<'table' | 'schema' | 'name' | 'text', string> & Record<'tags' | 'roles', string[]>;

/** Who is asking. */
type Asker = Pick<Statement, 'role' | 'settings' | 'setup'>;

interface Target {
  survey: Survey;
  table: TableFacts;
  source: string;
}

/** For each table whose row security changed: reads and writes as each role, on rows inside and outside it. */
export async function* proposeForPolicies(survey: Survey): AsyncGenerator<Proposal> {
  const { openness } = survey;
  for (const { table: sql, schema, name, tags, text, roles } of await survey.trials.read<Secured>(
    SECURED_TABLES,
  )) {
    const changed =
      tags.some((tag) => openness.isChanged('policy', schema, tag)) || openness.lostPolicy(schema, name);
    if (!changed && !openness.isChanged('row security', schema, name) && !survey.callsChanged(text)) continue;
    const target = { survey, table: await survey.table(sql), source: survey.sourceOf(text) };
    const settled = roles.filter((role) => openness.isSettled('role', { name: role })).slice(0, MOST_ROLES);
    for (const asker of settled.length > 0 ? settled.map((role) => ({ role })) : [standIn(schema)]) {
      const probes: Probe[] = [];
      for (const [at, each] of (await withSettings(target, asker)).entries())
        probes.push(...(await accessOf(target, each, at === 0)));
      yield {
        subject: `access to ${name} as ${settled.length > 0 ? asker.role : 'any role'}`,
        probes: mostTelling(probes, MOST_PROBES),
      };
    }
  }
}

/** For policies that hold for everyone, where no role has been given the table yet. */
function standIn(schema: string): Asker {
  const grants = ['SCHEMA', 'ALL TABLES IN SCHEMA', 'ALL SEQUENCES IN SCHEMA'].map(
    (what) => `GRANT ALL ON ${what} ${quoteName(schema)} TO ${STAND_IN}`,
  );
  return { role: STAND_IN, setup: [`CREATE ROLE ${STAND_IN}`, ...grants].join('; ') };
}

const keysOf = (table: TableFacts): string =>
  identityOf(table)
    .map(({ name }) => quoteName(name))
    .join(', ');

/** The rows that can be seen: by key if they are few, and else by a digest of their keys. */
function selectAll(table: TableFacts): string {
  const keys = keysOf(table);
  if (table.size <= MOST_LISTED_ROWS) return `SELECT ${keys} FROM ${table.sql}`;
  const key = `ROW(${keys})::text COLLATE "C"`;
  return `SELECT count(*), md5(string_agg(${key}, '' ORDER BY ${key})) FROM ${table.sql} HAVING count(*) > 0`;
}

/** The settings that the policies read, with values from the data that each show other rows, and then unset. */
async function withSettings({ survey, table, source }: Target, asker: Asker): Promise<Asker[]> {
  const names = [
    ...new Set(Array.from(source.matchAll(/current_setting\(\s*'(\w+\.[\w.]+)'/gi), ([, name = '']) => name)),
  ];
  if (names.length === 0) return [asker];
  const columns = [...new Set([table, ...(await survey.tablesIn(source))])]
    .flatMap(settable)
    .filter(({ name }) => mentions(source, name));
  const constants = stringsIn(source).filter((text) => text && !names.includes(text));
  const poolOf = (setting: string): string[] => {
    const words = setting.toLowerCase().split(/[._]/).slice(1);
    const likeness = ({ name }: { name: string }): number =>
      words.filter((word) => name.toLowerCase().includes(word)).length;
    const held = columns
      .toSorted((a, b) => likeness(b) - likeness(a))
      .flatMap(({ values }) => values.slice(0, 3));
    return [...new Set([...held.slice(0, 3), ...constants, ...held.slice(3), 'true'])];
  };
  const each = Math.floor(MOST_SETTING_TRIES ** (1 / names.length));
  const tries = names.reduce<Record<string, string>[]>(
    (some, name) =>
      some.flatMap((settings) =>
        poolOf(name)
          .slice(0, each)
          .map((value) => ({ ...settings, [name]: value })),
      ),
    [{}],
  );
  const views = new Map<string, Asker>();
  for (const settings of tries) {
    const probe = await survey.probe('', { ...asker, settings, sql: selectAll(table) });
    const seen = probe && !probe.outcome.error && JSON.stringify(probe.outcome.rows);
    if (seen && !views.has(seen)) views.set(seen, { ...asker, settings });
  }
  const showing = [...views].filter(([seen]) => seen !== '[]').map(([, found]) => found);
  const telling = [...new Set([...showing.slice(0, 3), ...showing.slice(-1), views.get('[]')])].flatMap(
    (found) => found ?? [],
  );
  // A role that may only write sees nothing, whatever is set.
  return [...(telling.length > 0 ? telling : [{ ...asker, settings: tries[0] }]), asker];
}

async function accessOf(target: Target, asker: Asker, thorough: boolean): Promise<Probe[]> {
  const { survey, table, source } = target;
  const probes: Probe[] = [];
  const ask = async (aim: string, sql: string, ...first: string[]): Promise<Probe | undefined> => {
    const setup = [asker.setup, ...first].filter(Boolean).join('; ') || undefined;
    const probe = await survey.probe(aim, { ...asker, setup, sql });
    // A constraint's refusal says nothing about access.
    if (probe && !/^2[23]/.test(probe.outcome.error?.code ?? '')) probes.push(probe);
    return probe;
  };
  const who = JSON.stringify(asker.settings);
  await ask(`select ${who}`, selectAll(table));

  const named = settable(table).filter(({ name }) => mentions(source, name));
  const spare = settable(table).filter((column) => !column.unique && !named.includes(column));
  // A statement with a condition is also held to the policies on reading, which can hide a lax one on writing.
  const small = table.size <= MOST_ROWS_WRITTEN;
  for (const { name, values } of small ? spare.slice(-2) : [])
    await ask(`update all ${who}`, updateOf(table, name, values.at(-1) ?? null), UNCHECKED);
  if (small) await ask(`delete all ${who}`, `DELETE FROM ${table.sql}`, UNCHECKED);

  const { inside, outside } = await rowsFor(target, asker);
  for (const [side, row] of Object.entries({ inside, outside })) {
    if (!row) continue;
    await ask(`insert ${side}`, insertOf(table, await copyOf(survey, table, row)));
    if (!thorough) continue;
    for (const { name, values } of spare.slice(-1))
      await ask(
        `update ${side}`,
        updateOf(table, name, values.find((value) => value !== row[name]) ?? null, row),
      );
    await ask(`delete ${side}`, deleteOf(table, row), UNCHECKED);
  }

  const row = inside ?? outside;
  if (!row || !thorough) return probes;
  const copy = await copyOf(survey, table, row);
  for (const column of named.filter(({ key, parent }) => !key || parent).slice(0, 4)) {
    const { name } = column;
    const own = [
      outside?.[name],
      ...(/current_user|session_user|current_role/i.test(source) && column.category === 'S'
        ? [asker.role]
        : []),
    ];
    const variants = await variantsOf(survey, table, column, row, source);
    for (const value of new Set([...own.filter((each) => each !== undefined), ...variants.slice(0, 8)])) {
      const changed = { ...copy, [name]: value };
      await ask(`insert with ${name}`, insertOf(table, changed));
      await ask(
        `select with ${name}`,
        `SELECT 1 FROM ${table.sql} WHERE ${conditionFor(table, changed)}`,
        insertOf(table, changed),
      );
      await ask(`move by ${name}`, updateOf(table, name, value, ...(small ? [] : [row])), UNCHECKED);
    }
  }
  return probes;
}

/** A row that the asker can see, and one that they cannot. */
async function rowsFor(
  { survey, table, source }: Target,
  asker: Asker,
): Promise<{ inside?: Row; outside?: Row }> {
  if (table.size === 0) return { outside: await inventRow(survey, table, source) };
  const keys = keysOf(table);
  const seen = await survey.probe('', {
    ...asker,
    sql: `SELECT ${keys} FROM ${table.sql} ORDER BY ROW(${keys})::text LIMIT 1`,
  });
  const { columns = [], rows: [key] = [] } = seen?.outcome ?? {};
  const condition =
    key && conditionFor(table, Object.fromEntries(columns.map((name, at) => [name, key[at] ?? null])));
  const [inside] = condition ? await survey.rowsOf(table, condition, 1) : [];
  for (const row of await survey.rowsOf(table, 'true', 24)) {
    const probe = await survey.probe('', {
      ...asker,
      sql: `SELECT 1 FROM ${table.sql} WHERE ${conditionFor(table, row)}`,
    });
    if (probe && isDenied(probe.outcome)) return { inside, outside: row };
  }
  return { inside };
}
