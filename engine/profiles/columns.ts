import { count } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import { counted, finding, groupsOf, quartilesOf, quoted } from './findings.ts';

/** Rows under named columns, whatever shape of state they came from. */
export interface Table {
  /** What a sentence calls it. */
  name: string;
  columns: string[];
  rows: { item: string; cells: string[] }[];
  /** Each row is an item of its own. Otherwise each item holds rows, and a key need be unique only within it. */
  rowsAreItems: boolean;
}

interface Cell {
  item: string;
  value: string;
}

export interface Column {
  table: Table;
  name: string;
  /** Those that are not blank. */
  cells: Cell[];
  /** What most of them hold. */
  type: string;
  /** Its values tell the rows apart, but for `repeats`. */
  isKey: boolean;
  /** Those whose value another row has too. */
  repeats: Cell[];
}

const TYPES: [string, RegExp][] = [
  ['dates as YYYY-MM-DD', /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?$/],
  ['dates with the year last', /^\d\d?[/.-]\d\d?[/.-]\d{4}$/],
  ['numbers', /^[-+]?[$£€]?\d[\d,]*(\.\d+)?%?$/],
  ['email addresses', /^[\w.+-]+@[\w-]+\.[\w.-]+$/],
];
const KEY_NAME = /(^|[\W_])(id|key|code|sku|no|number|ref)$/i;
const FEWEST_ROWS = 5;
const MOST = 0.8;
const ALMOST_ALL = 0.9;
const FAR = 10;

const typeOf = (value: string): string => TYPES.find(([, pattern]) => pattern.test(value))?.[0] ?? 'text';
const numberOf = ({ value }: Cell): number => Number(value.replace(/[$£€,%]/g, ''));
const isNamedAsKey = (name: string): boolean => KEY_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_'));

export const nameOfColumn = ({ name, table }: Column): string => `${quoted([name])} in ${table.name}`;

export function columnOf(table: Table, at: number): Column {
  const name = table.columns[at] ?? '';
  const cells = table.rows
    .map(({ item, cells }) => ({ item, value: cells[at]?.trim() ?? '' }))
    .filter(({ value }) => value !== '');
  const type = typeOf(groupsOf(cells, ({ value }) => typeOf(value))[0]?.[0].value ?? '');
  const alike = groupsOf(cells, ({ item, value }) => (table.rowsAreItems ? value : `${item}\0${value}`));
  const named = isNamedAsKey(name);
  // Amounts, dates and remarks are often all different too, and identify nothing.
  const fits = named || (at === 0 && !table.rowsAreItems && (type === 'text' || type === 'email addresses'));
  const isKey = fits && cells.length >= 3 && alike.length >= table.rows.length * (named ? ALMOST_ALL : 1);
  return { table, name, cells, type, isKey, repeats: alike.filter((same) => same.length > 1).flat() };
}

export function describeTable(table: Table, columns: readonly Column[]): Finding {
  const keys = columns.filter(({ isKey }) => isKey).map(({ name }) => name);
  const names = quoted(table.columns, 10);
  const holds = table.rowsAreItems
    ? `Fields of ${table.name}: ${names}.`
    : `${count(table.rows.length, 'row')} in ${table.name}, with the columns ${names}.`;
  const items = table.rows.map(({ item }) => item);
  return finding('entity', keys.length > 0 ? `${holds} Told apart by ${quoted(keys)}.` : holds, items);
}

/** Values that break with the rest of their column. */
export function oddValues(column: Column): Finding[] {
  const { cells, table, type } = column;
  if (cells.length < FEWEST_ROWS) return [];
  const findings: Finding[] = [];
  const report = (odd: readonly Cell[], says: (values: string) => string): void => {
    if (odd.length === 0) return;
    const text = `${nameOfColumn(column)} ${says(
      quoted(
        odd.map(({ value }) => value),
        4,
      ),
    )}.`;
    findings.push(
      finding(
        'outlier',
        text,
        odd.map(({ item }) => item),
      ),
    );
  };

  if (column.isKey) report(column.repeats, (values) => `is unique, but for ${values}`);
  const typical = cells.filter(({ value }) => typeOf(value) === type);
  if (type !== 'text' && typical.length >= cells.length * MOST) {
    const others = cells.filter(({ value }) => typeOf(value) !== type);
    report(others, (values) => `holds ${type}, but also ${values}`);
  }
  if (type === 'numbers' && !column.isKey) {
    const { low, median, high } = quartilesOf(typical.map(numberOf));
    const far = typical.filter((cell) => low > 0 && (numberOf(cell) > high * FAR || numberOf(cell) < 0));
    if (far.length <= cells.length * (1 - MOST))
      report(far, (values) => `is about ${median}, but has ${values}`);
  }
  if (type === 'text') report(respelt(cells), (values) => `spells one value in several ways: ${values}`);
  if (cells.length >= table.rows.length * ALMOST_ALL) {
    const at = table.columns.indexOf(column.name);
    const blank = table.rows
      .filter(({ cells }) => !cells[at]?.trim())
      .map(({ item }) => ({ item, value: '' }));
    report(
      blank,
      () =>
        `is filled in, but ${counted(blank.length, table.rowsAreItems ? 'item' : 'row', 'lacks', 'lack')} it`,
    );
  }
  return findings;
}

/** One cell for each spelling of the values that differ only in case, spaces or full stops. */
function respelt(cells: readonly Cell[]): Cell[] {
  const spellings = groupsOf(cells, ({ value }) => value).map(([first]) => first);
  const fold = ({ value }: Cell): string =>
    /\d/.test(value) ? value : value.toLowerCase().replace(/[\s.]/g, '');
  return groupsOf(spellings, fold)
    .filter((same) => same.length > 1)
    .flat();
}
