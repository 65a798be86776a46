import { type DatabaseObject, describeObject, storedColumns, type Table } from '#shared/database.ts';
import { type Job, pacer } from '../../../support/job.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { pairsIn, type Reword, type Wording, type Wordings } from '../../wording.ts';
import { ChunkWriter, linesOf } from './chunks.ts';
import type { Database } from './database.ts';
import { cellOf, compareRows, fieldOf, sortColumns } from './lines.ts';

const NUMBER = /^(bigint|integer|numeric)\b/;
/** These hold nothing that is looked for, and would not take a stand-in. */
const WORDLESS =
  /^(smallint|real|double|money|boolean|date|time|interval|uuid|bit|oid|point|polygon|\w+range)\b|^timestamp/;
const OPAQUE = /^(bytea|tsvector)\b/;
/** Comments and quoted names are matched only to be passed over. So is a string that names an object. */
const STRING = /--.*|"(?:[^"]|"")*"|'((?:[^']|'')*)'(::reg\w+)?/g;

export function* wordingsOf({ entries, objects }: Database): Wordings {
  for (const object of entries.values()) {
    const strings: Wording[] = [];
    rewordSql(object, (wording) => {
      strings.push(wording);
      return wording.text;
    });
    yield* strings;
    const { table, path } = object;
    if (!table) continue;
    for (const { name, type } of storedColumns(table))
      if (OPAQUE.test(type)) yield { path: `${path}, column ${name}`, reason: `of the type ${type}` };
    const wordingAt = cellWordings(object, table);
    let row = 0;
    for (const line of linesOf(table, objects)) {
      row++;
      yield* line.split('\t').flatMap((field, at) => wordingAt(field, at, row) ?? []);
    }
  }
}

/** Rewords cells, and the strings in definitions, so that a default, a check or an enum still fits its rows. */
export async function rewordObjects(
  { entries }: Database,
  reword: Reword,
  objects: ObjectStore,
  job: Job,
): Promise<DatabaseObject[]> {
  const reworded: DatabaseObject[] = [];
  for (const object of entries.values()) {
    const table = object.table && (await rewordRows(object, object.table, reword, objects, job));
    reworded.push({ ...object, sql: rewordSql(object, reword), table });
  }
  return reworded;
}

function rewordSql(object: DatabaseObject, reword: Reword): string {
  const place = `the definition of ${describeObject(object)}`;
  return object.sql.replace(STRING, (whole, inside?: string, cast?: string) => {
    if (!inside || cast) return whole;
    return `'${reword({ place, role: 'cell', text: inside.replaceAll("''", "'") }).replaceAll("'", "''")}'`;
  });
}

async function rewordRows(
  object: DatabaseObject,
  table: Table,
  reword: Reword,
  objects: ObjectStore,
  job: Job,
): Promise<Table> {
  const pace = pacer(job, `Replacing in ${object.name}`);
  const wordingAt = cellWordings(object, table);
  const rows: string[][] = [];
  let changed = false;
  for (const line of linesOf(table, objects)) {
    const fields = line.split('\t').map((field, at) => {
      const wording = wordingAt(field, at, rows.length + 1);
      return wording ? fieldOf(reword(wording)) : field;
    });
    changed ||= fields.join('\t') !== line;
    await pace(rows.push(fields));
  }
  if (!changed) return table;
  // A key may have changed, and rows are kept in its order.
  const sort = sortColumns(table);
  const writer = new ChunkWriter(objects);
  for (const row of rows.sort((a, b) => compareRows(a, sort, b))) writer.add(row.join('\t'));
  return { ...table, chunks: writer.finish() };
}

function cellWordings(
  object: DatabaseObject,
  table: Table,
): (field: string, at: number, row: number) => Wording | undefined {
  const context = [object.name, ...table.columns.map(({ name }) => name)].join(' ');
  const columns = storedColumns(table).map(({ name, type }) => ({
    name,
    skipped: WORDLESS.test(type) || OPAQUE.test(type),
    role: NUMBER.test(type) ? ('number' as const) : ('cell' as const),
    escaped: type.startsWith('json'),
  }));
  return (field, at, row) => {
    const [column, text] = [columns[at], cellOf(field)];
    if (!column || column.skipped || !text) return undefined;
    const { name, role } = column;
    const escaped = column.escaped || text.startsWith('{"');
    return {
      place: `${object.name}.${name}, row ${row}`,
      role,
      text,
      escaped,
      table: { column: `${object.name}.${name}`, context },
      fields: () =>
        escaped ? pairsIn(text, context) : [{ name, value: text.trim(), context, isCell: true }],
    };
  };
}
