import { count } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import { type ForeignKey, type Relation, titleOf } from '#shared/schema.ts';
import { columnOf, oddValues } from '../../../../profiles/columns.ts';
import { finding, groupsOf, quoted } from '../../../../profiles/findings.ts';
import { MOST_COLUMNS } from '../../../../profiles/tables.ts';
import type { Sample } from './sample.ts';

const LEAST_SHARED = 0.6;
/** Where more rows than this share look alike, that is what the table is like. */
const MOST_ALIKE = 0.2;
const FEW = 10;
const TEXT = /^(text|character|citext)/;

const isDeclared = (keys: readonly ForeignKey[], { path }: Relation, column: string): boolean =>
  keys.some(({ from, columns }) => from === path && columns.includes(column));

const fold = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const stemOf = (name: string): string => fold(name).replace(/(ies|e?s|y|e)$/, '');

/** As `customer_id` is after `customers` and its `id`, or after a key that is itself `customer_id`. */
function isNamedAfter(column: string, { name, key: [key = '', ...more] }: Relation): boolean {
  if (!key || more.length > 0) return false;
  const stem = stemOf(fold(column).replace(/(id|key|code|no|number|ref)$/, ''));
  return stem === stemOf(name) || (column === key && fold(key).length > 'code'.length);
}

/** Columns that hold another table's keys with no foreign key to say so. `keysOf` gives up on a huge table. */
export function findUndeclared(
  { table, columns, rows }: Sample,
  tables: readonly Relation[],
  declared: readonly ForeignKey[],
  keysOf: (table: Relation) => ReadonlySet<string | null> | undefined,
): Finding[] {
  return columns.flatMap(({ name }, at) => {
    if (isDeclared(declared, table, name) || table.key.join() === name) return [];
    const target = tables.find((other) => other !== table && isNamedAfter(name, other));
    const keys = target && keysOf(target);
    if (!keys) return [];
    const values = [...new Set(rows.flatMap((cells) => cells[at] ?? []))];
    const strays = values.filter((value) => !keys.has(value));
    if (values.length - strays.length < Math.max(2, values.length * LEAST_SHARED)) return [];
    const dangling = strays.length > 0 ? ` Not found there: ${quoted(strays, 5)}.` : '';
    const text = `${quoted([name])} in ${titleOf(table)} seems to refer to ${titleOf(target)}, with no foreign key.${dangling}`;
    return [finding('relation', text, [table.path, target.path])];
  });
}

/** Rows that differ only in their key, or in case, spaces and punctuation. */
export function findAlike({ table, columns, rows }: Sample): Finding[] {
  const others = [...columns.entries()].filter(([, { name }]) => !table.key.includes(name));
  const worded = others.find(([, { type }]) => TEXT.test(type))?.[0];
  if (worded === undefined && table.key.length > 0) return [];
  const groups = groupsOf(rows, (cells) =>
    others.map(([at, { type }]) => (TEXT.test(type) ? fold(cells[at] ?? '') : cells[at])).join('\0'),
  ).filter((group) => group.length > 1);
  const alike = groups.flat().length;
  if (alike === 0 || alike > Math.max(FEW, rows.length * MOST_ALIKE)) return [];
  const examples = quoted(groups.map(([cells]) => cells[worded ?? 0] ?? 'NULL'));
  const but = table.key.length > 0 ? 'their key, case or punctuation' : 'case or punctuation';
  const text = `${count(alike, 'row')} of ${titleOf(table)} equal another but for ${but}, such as ${examples}.`;
  return [finding('near-duplicate', text, [table.path])];
}

export function findOddValues({ table, columns, rows }: Sample, declared: readonly ForeignKey[]): Finding[] {
  const plain = {
    name: `${rows.length < (table.rows ?? 0) ? 'a sample of ' : ''}${titleOf(table)}`,
    columns: columns.map(({ name }) => name),
    rows: rows.map((cells) => ({ item: table.path, cells: cells.map((cell) => cell ?? '') })),
    rowsAreItems: false,
  };
  return plain.columns.slice(0, MOST_COLUMNS).flatMap((name, at) =>
    // The server keeps keys in order.
    table.key.includes(name) || isDeclared(declared, table, name) ? [] : oddValues(columnOf(plain, at)),
  );
}
