import type { Cell } from '#shared/database.ts';
import { quoteName, quoteText } from '../sql.ts';
import type { Scene } from './scene.ts';

export type Row = Cell[];
/** Picks the rows that have one of these values in these columns. */
export type Pick = [columns: string[], values: Row[]];

/** Some columns of some rows. It mirrors `Selection` in `table_rows.py`, which explains each field. */
export interface Selection {
  table: string;
  columns: string[];
  among?: Pick;
  without?: Pick[];
  via?: Record<string, string[]>;
  moving?: Record<string, string[]>;
}

type Source = { after: Scene['after']; session: Scene['session'] };

/** Undefined if there are more than `most`. */
export async function rowsIn(source: Source, selection: Selection, most: number): Promise<Row[] | undefined> {
  const found = await source.session.rows<{ cells: Row }>(`${sqlOf(source, selection)} LIMIT ${most + 1}`);
  const inOrder = new Intl.Collator('en', { numeric: true }).compare;
  const rows = found.map(({ cells }) => ({ cells, text: JSON.stringify(cells) }));
  return rows.length > most
    ? undefined
    : rows.sort((a, b) => inOrder(a.text, b.text)).map(({ cells }) => cells);
}

export async function digestOf(source: Source, selection: Selection): Promise<string> {
  const hashed = `('x' || left(md5(cells::text), 14))::bit(56)::bigint`;
  const [row] = await source.session.rows<{ digest: string }>(
    `SELECT count(*) || ' rows, hash ' || coalesce(sum(${hashed}), 0) AS digest FROM (${sqlOf(source, selection)}) selected`,
  );
  return row?.digest ?? '';
}

/** At most `most` of a column's different values. */
export async function valuesIn(source: Source, selection: Selection, most: number): Promise<Cell[]> {
  const sql = `SELECT DISTINCT cells[1] COLLATE "C" AS cell FROM (${sqlOf(source, selection)}) selected ORDER BY 1 LIMIT ${most}`;
  return (await source.session.rows<{ cell: Cell }>(sql)).map(({ cell }) => cell);
}

/** Picks rows by values as a snapshot stores them, which a verifier may read in another way. */
export async function pickOf(source: Source, table: string, columns: string[], stored: Row[]): Promise<Pick> {
  const typed = columns.map(
    (name, at) =>
      `(given ->> ${at})::${source.after.get('column', name, table)?.traits.type} AS ${quoteName(name)}`,
  );
  const found = await source.session.rows<{ cells: Row }>(
    `SELECT ${arrayOf(source, table, columns)} AS cells FROM (SELECT ${typed.join(', ')} FROM jsonb_array_elements($1) given) t`,
    [JSON.stringify(stored)],
  );
  return [columns, [...new Map(found.map(({ cells }) => [JSON.stringify(cells), cells])).values()]];
}

function sqlOf(
  source: Source,
  { table, columns, among, without = [], via = {}, moving = {} }: Selection,
): string {
  const nameOf = (relation: string): unknown => source.after.get('relation', relation)?.traits.sql;
  const joins: string[] = [];
  const cells = columns.map((column, number) => {
    const cell = readingOf(source, table, column);
    if (Object.hasOwn(via, column)) {
      const [parent = '', key = '', ...shown] = via[column] ?? [];
      const [label, theirs] = [
        shown.map((each) => readingOf(source, parent, each, `p${number}`)),
        `p${number}.${quoteName(key)}`,
      ];
      joins.push(`LEFT JOIN ${nameOf(parent)} p${number} ON ${theirs} = t.${quoteName(column)}`);
      return `CASE WHEN ${theirs} IS NULL THEN ${cell} ELSE concat_ws(', ', ${label.join(', ')}) END`;
    }
    if (!Object.hasOwn(moving, column)) return cell;
    return `CASE WHEN NOT ${quoteText(JSON.stringify(moving[column]))}::jsonb ? ${cell} THEN '(set)' ELSE ${cell} END`;
  });
  const picks = ([names, values]: Pick): string =>
    `to_jsonb(${arrayOf(source, table, names)}) IN (SELECT jsonb_array_elements(${quoteText(JSON.stringify(values))}))`;
  const tests = [among ? picks(among) : 'true', ...without.map((each) => `NOT ${picks(each)}`)];
  return `SELECT ARRAY[${cells.join(', ')}]::text[] AS cells FROM ${nameOf(table)} t ${joins.join(' ')} WHERE ${tests.join(' AND ')}`;
}

const arrayOf = (source: Source, table: string, columns: string[]): string =>
  `ARRAY[${columns.map((column) => readingOf(source, table, column)).join(', ')}]::text[]`;

const readingOf = ({ after }: Source, table: string, column: string, alias = 't'): string =>
  (after.get('column', column, table)?.traits.reading ?? '').split('@').join(`${alias}.${quoteName(column)}`);
