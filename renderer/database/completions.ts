import type { Relation } from '#shared/schema.ts';

const KEYWORDS =
  `SELECT FROM WHERE JOIN LEFT GROUP ORDER HAVING LIMIT DISTINCT INSERT INTO VALUES UPDATE SET DELETE
  RETURNING CREATE ALTER DROP TABLE VIEW INDEX FUNCTION TRIGGER POLICY ROLE GRANT REVOKE PRIMARY FOREIGN REFERENCES
  CONSTRAINT UNIQUE CHECK DEFAULT COLUMN EXPLAIN WITH CASE WHEN THEN ELSE END AND NOT NULL EXISTS USER`.split(
    /\s+/,
  );
const NAME = '(?:"[^"]*"|[\\p{L}\\d_$]+)';
const QUOTED = new RegExp(`(?:(${NAME})\\.)?("[^"]*)$`, 'u');
const BARE = new RegExp(`(?:(${NAME})\\.)?([\\p{L}\\d_$]*)$`, 'u');
const ALIASED = new RegExp(`(${NAME})(?=\\s+(?:as\\s+)?(${NAME}))`, 'giu');

export interface Completion {
  kind: 'column' | 'table' | 'keyword';
  label: string;
  text: string;
  detail?: string;
}

const quote = (name: string): string =>
  /^[a-z_][a-z\d_]*$/.test(name) && !KEYWORDS.includes(name.toUpperCase())
    ? name
    : `"${name.replaceAll('"', '""')}"`;

const unquote = (name: string): string => (name.startsWith('"') ? name.slice(1, -1) : name.toLowerCase());

/** What could take the place of `typed`, the name that `line` ends in. The most likely come first. */
export function complete(
  line: string,
  sql: string,
  relations: readonly Relation[],
): { typed: string; completions: Completion[] } {
  const inQuotes = line.split('"').length % 2 === 0;
  const [, qualifier, typed = ''] = (inQuotes ? QUOTED : BARE).exec(line) ?? [];
  const columnsOf = ({ name: table, columns }: Relation): Completion[] =>
    columns.map(({ name, type }) => ({
      kind: 'column',
      label: name,
      text: quote(name),
      detail: `${table}, ${type}`,
    }));
  const tableOf = ({ schema, name, kind }: Relation): Completion => {
    const prefix = qualifier || schema === 'public' ? '' : `${quote(schema)}.`;
    return { kind: 'table', label: name, text: prefix + quote(name), detail: kind };
  };

  if (qualifier) {
    const owner = unquote(qualifier);
    const aliased = [...sql.matchAll(ALIASED)].flatMap(([, name = '', alias = '']) =>
      unquote(alias) === owner ? unquote(name) : [],
    );
    const named = relations.filter(({ name }) => name === owner || aliased.includes(name));
    const inSchema = relations.filter(({ schema }) => schema === owner);
    return { typed, completions: [...named.flatMap(columnsOf), ...inSchema.map(tableOf)] };
  }
  const words = new Set(sql.match(new RegExp(NAME, 'gu'))?.map(unquote));
  const used = relations.filter(({ name }) => words.has(name));
  const wantsTable = /\b(from|join|into|update|table|references)\s+"?[\p{L}\d_$]*$/iu.test(line);
  const columns = wantsTable ? [] : (used.length > 0 ? used : relations).flatMap(columnsOf);
  const keywords = KEYWORDS.map((text): Completion => ({ kind: 'keyword', label: text, text }));
  return { typed, completions: [...columns, ...relations.map(tableOf), ...keywords] };
}
