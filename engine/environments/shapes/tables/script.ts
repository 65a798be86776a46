import { type DatabaseObject, storedColumns, type Table } from '#shared/database.ts';
import type { Database } from './database.ts';
import { qualified, quoteName } from './sql.ts';

/** For work on rows. An index or a generated column may call a function whose body names no schema. */
export const USUAL_PATH = 'SET search_path = public;';

/** What `pg_dump` sets before its statements, without what only some versions know. */
export const PREAMBLE = `SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
${USUAL_PATH}
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;`;

/** `pg_dump` puts the rows before the first of these, which would check them or act on them. */
const AFTER_ROWS =
  /^((check |fk )?constraint|index( attach)?|rule|(event )?trigger|policy|row security|statistics|(default )?acl)$/;

/** With `rows`, the statement is a `COPY ... FROM stdin` that takes them. */
export interface ScriptStep {
  object: DatabaseObject;
  sql: string;
  rows?: Table;
}

/** The statements that make a database in an empty one, after the preamble. A view's rows are among them. */
export function* scriptOf({ entries }: Database): Generator<ScriptStep> {
  const objects = [...entries.values()];
  const first = objects.findIndex(({ kind }) => AFTER_ROWS.test(kind));
  const split = first < 0 ? objects.length : first;
  for (const object of objects.slice(0, split)) yield { object, sql: object.sql };
  for (const object of objects.slice(0, split)) yield* contentOf(object);
  for (const object of objects.slice(split)) {
    yield { object, sql: object.sql };
    yield* contentOf(object);
  }
}

function* contentOf(object: DatabaseObject): Generator<ScriptStep> {
  const { table, position, kind } = object;
  if (position) yield { object, sql: position };
  if (!table || (table.chunks.length === 0 && kind === 'table')) return;
  const columns = storedColumns(table).map(({ name }) => quoteName(name));
  const list = columns.length > 0 ? ` (${columns.join(', ')})` : '';
  yield { object, sql: `COPY ${qualified(object)}${list} FROM stdin;`, rows: table };
}
