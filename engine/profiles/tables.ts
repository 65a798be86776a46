import { count } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import { type Job, pacer } from '../support/job.ts';
import { type Column, columnOf, describeTable, nameOfColumn, oddValues, type Table } from './columns.ts';
import { append, finding, groupsOf, quoted } from './findings.ts';

export const MOST_COLUMNS = 40;
/** A value that is a key in more tables than this says little about any of them. */
const MOST_OWNERS = 10;
const LEAST_SHARED = 0.6;
const FEWEST_REPEATED = 3;

/** What tables hold, how they refer to each other, and what is odd in them, by sort of finding. */
export async function profileTables(tables: readonly Table[], job: Job): Promise<Record<string, Finding[]>> {
  const pace = pacer(job, 'Profiling tables');
  const described: [Table, Finding][] = [];
  const columns: Column[] = [];
  const odd: Finding[] = [];
  const repeated: Finding[] = [];
  const owners = new Map<string, Column[]>();
  for (const table of tables) {
    const own: Column[] = [];
    for (const at of table.columns.slice(0, MOST_COLUMNS).keys()) {
      const column = columnOf(table, at);
      own.push(column);
      odd.push(...oddValues(column));
      if (canBeReferredTo(column)) for (const value of valuesOf(column)) append(owners, value, column);
      await pace();
    }
    columns.push(...own);
    repeated.push(...findExtracts(table));
    described.push([table, describeTable(table, own)]);
  }

  const links = new Map<Column, Link>();
  for (const column of columns) {
    const link = linkOf(column, owners);
    const back = link && links.get(link.to);
    // Two keys that match each other are one relation, told from the side that has fewer strays.
    const isSecond = link && back?.to === column;
    if (isSecond && link.strays.size < back.strays.size) links.delete(link.to);
    if (link && !(isSecond && links.has(link.to))) links.set(column, link);
    await pace();
  }
  const whose = (rowsAreItems: boolean): Finding[] =>
    described.filter(([table]) => table.rowsAreItems === rowsAreItems).map(([, found]) => found);
  return {
    tables: whose(false),
    fields: whose(true),
    'shared keys': onePerPair([...links.values()]).map(describeLink),
    'repeated rows': repeated,
    'odd values': odd,
  };
}

/** Rows are also referred to by a name or an address that only one of them has. */
const canBeReferredTo = ({ isKey, repeats, type }: Column): boolean =>
  isKey || (repeats.length === 0 && (type === 'text' || type === 'email addresses'));

/** Items whose rows are all in a longer one, as those of a partial export are. */
function findExtracts({ rows }: Table): Finding[] {
  const longest = new Map<string, string>();
  const findings: Finding[] = [];
  const sizes = new Map<string, number>();
  for (const own of groupsOf(rows, ({ item }) => item).filter((each) => each.length >= FEWEST_REPEATED)) {
    const { item } = own[0];
    const lines = own.map(({ cells }) => cells.join('\0'));
    const [holder, ...others] = new Set(lines.map((line) => longest.get(line)));
    if (holder && others.length === 0 && sizes.get(holder) !== own.length) {
      findings.push(
        finding('near-duplicate', `All ${own.length} rows of ${item} are also in ${holder}.`, [item, holder]),
      );
    }
    sizes.set(item, own.length);
    for (const line of lines) if (!longest.has(line)) longest.set(line, item);
  }
  return findings;
}

interface Link {
  from: Column;
  to: Column;
  shared: number;
  /** The values that `to` lacks. */
  strays: Set<string>;
}

/** Tables that match by id often match by name too. That is news only where a name has no match. */
function onePerPair(links: readonly Link[]): Link[] {
  const pairs = groupsOf(links, ({ from, to }) => `${from.table.name}\0${to.table.name}`);
  return pairs.flatMap((pair) => pair.filter(({ strays }, at) => at === 0 || strays.size > 0));
}

const valuesOf = ({ cells }: Column): Set<string> => new Set(cells.map(({ value }) => value));

/** Two tables with one header are copies or periods of each other, and not a relation. */
const isAlike = (a: Table, b: Table): boolean =>
  a.columns.length === b.columns.length && a.columns.every((name, at) => name === b.columns[at]);

/** The key of another table that holds most of a column's values. */
function linkOf(from: Column, owners: ReadonlyMap<string, Column[]>): Link | undefined {
  const values = valuesOf(from);
  const hits = new Map<Column, string[]>();
  for (const value of values) {
    for (const to of owners.get(value)?.slice(0, MOST_OWNERS) ?? []) {
      if (!isAlike(to.table, from.table)) append(hits, to, value);
    }
  }
  const [best] = [...hits]
    .filter(([to]) => from.type !== 'numbers' || isNamedAfter(from, to))
    .sort(([, a], [, b]) => b.length - a.length);
  if (!best) return undefined;
  const [to, shared] = best;
  if (shared.length < Math.max(2, values.size * LEAST_SHARED)) return undefined;
  for (const value of shared) values.delete(value);
  return { from, to, shared: shared.length, strays: values };
}

/** Small numbers coincide by chance, so the names must agree too, as `customer_id` and `customers` do. */
function isNamedAfter(from: Column, to: Column): boolean {
  const stem = from.name.toLowerCase().replace(/[\W_]*(id|key|code|no|number|ref)$/, '');
  return stem.length > 1 && `${to.table.name} ${to.name}`.toLowerCase().includes(stem.replace(/y$/, ''));
}

function describeLink({ from, to, shared, strays }: Link): Finding {
  const dangling = strays.size > 0 ? ` Not found there: ${quoted(strays, 5)}.` : '';
  const text = `${nameOfColumn(from)} refers to ${nameOfColumn(to)}, by ${count(shared, 'value')}.${dangling}`;
  const itemsOf = (cells: Column['cells']): string[] =>
    groupsOf(cells, ({ item }) => item).map(([{ item }]) => item);
  const [sources, targets] = [itemsOf(from.cells), itemsOf(to.cells)];
  const astray = itemsOf(from.cells.filter(({ value }) => strays.has(value)));
  return finding('relation', text, [
    ...astray.slice(0, 4),
    ...sources.slice(0, 1),
    ...targets.slice(0, 1),
    ...sources,
    ...targets,
  ]);
}
