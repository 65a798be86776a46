import type { DatabaseObject } from '#shared/database.ts';
import { pathOf } from '../../shapes/tables/paths.ts';

/** A name may hold U+2028, at which a dot would stop. */
const HEADER = /\n--\n-- Name: ([^\n]*); Type: ([A-Z ]+); Schema: ([^\n]*); Owner: ([^\n]*)\n--\n/g;
const FOOTER = '\n--\n-- PostgreSQL database dump complete';
/** These come between objects, and set what is the default anyway. */
const SETTING = /\n+SET default_(tablespace = ''|table_access_method = heap);\n*(?=(\nSET default_.*\n*)*$)/g;

/** Splits what `pg_dump --schema-only` prints at its headings. So whatever it can dump is kept, and compared. */
export function objectsIn(dump: string): DatabaseObject[] {
  const text = dump.slice(0, dump.lastIndexOf(FOOTER));
  const headers: RegExpExecArray[] = [];
  for (const header of text.matchAll(HEADER)) {
    const previous = headers.at(-1);
    if (!previous || !isInsideBody(text.slice(previous.index, header.index))) headers.push(header);
  }
  const taken = new Set<string>();
  return headers.map(({ index, 0: whole, 1: tag = '', 2: type = '', 3: place, 4: owner }, at) => {
    const kind = type.toLowerCase();
    const schema = place === '-' ? undefined : place;
    const name = kind === 'default acl' ? `${tag} of ${owner}` : tag;
    let path = pathOf(kind, schema, name);
    for (let number = 2; taken.has(path); number++) path = pathOf(kind, schema, `${name} (${number})`);
    taken.add(path);
    const sql = text.slice(index + whole.length, headers[at + 1]?.index);
    return { path, kind, schema, name, sql: sql.replace(SETTING, '').trim() };
  });
}

/** A function's body may hold what looks like a heading. */
function isInsideBody(sql: string): boolean {
  const quote = /^ {4}AS (\$\w*\$)/m.exec(sql);
  return quote?.[1] !== undefined && !sql.includes(quote[1], quote.index + quote[0].length);
}
