import type { Cell } from '#shared/database.ts';
import { mentions } from '../../../../../../requirements/words.ts';
import { escapePattern } from '../../../../../../support/patterns.ts';
import { quoteName, quoteText } from '../../../sql.ts';
import { numbersIn, stringsIn } from '../sql-text.ts';
import type { Survey } from './survey.ts';
import { type ColumnFacts, type Row, settable, type TableFacts } from './table.ts';

const FEW_VALUES = 12;
const MOST_CONSTANTS = 6;
const DAY_MS = 86_400_000;
const DATE = /^\d{4}-\d\d-\d\d/;
const NEW_MARK = 'Zq';

/** A column or a parameter. */
export type Slot = Pick<ColumnFacts, 'name' | 'category' | 'type' | 'scale' | 'labels'>;

export const shiftDays = (value: string, days: number): string =>
  DATE.test(value)
    ? new Date(Date.parse(value.slice(0, 10)) + days * DAY_MS).toISOString().slice(0, 10) + value.slice(10)
    : value;

const isFewValued = ({ distinct, unique }: ColumnFacts, { size }: TableFacts): boolean =>
  !unique && distinct <= FEW_VALUES && distinct * 1.5 <= size;

/** The constants that the source holds a slot against, each with its neighbours. */
export function edgesOf(
  { name, category, type, scale, labels }: Slot,
  source: string,
  instruction: string,
): string[] {
  if (category === 'E') return labels;
  if (category === 'B') return ['t', 'f'];
  if (category === 'N') {
    const step = 10 ** -scale;
    const constants = numbersIn(source)
      .filter((number) => number !== 0)
      .slice(0, MOST_CONSTANTS);
    return [...constants, 0].flatMap((number) =>
      [number, number - step, number + step].map((each) => each.toFixed(scale)),
    );
  }
  if (category === 'D' && type !== 'time') {
    return stringsIn(source)
      .filter((text) => DATE.test(text) && !Number.isNaN(Date.parse(text.slice(0, 10))))
      .flatMap((date) => [date, shiftDays(date, -1), shiftDays(date, 1)]);
  }
  if (category !== 'S') return [];
  const compared = new RegExp(`\\b${escapePattern(name)}\\b[^;']{0,40}(?:'[^']*'[^;']{0,30})+`, 'gi');
  const texts = stringsIn(source.match(compared)?.join(' ') ?? '');
  return texts.filter((text) => text === '' || (!text.includes('%') && mentions(instruction, text)));
}

/** Other values that a row could have in a column, the most telling first. */
export async function variantsOf(
  survey: Survey,
  table: TableFacts,
  column: ColumnFacts,
  row: Row,
  source: string,
): Promise<Cell[]> {
  const { instruction } = survey.openness;
  const old = row[column.name] ?? column.values[0] ?? null;
  const values = column.parent
    ? [...column.values.slice(0, 2), ...(await parentValues(survey, column)).slice(0, 2)]
    : [...edgesOf(column, source, instruction), ...neighboursOf(table, column, old, row, source)];
  const minds =
    /\b(null|missing|empty|blank|unset)\b/i.test(instruction) || /\bis distinct from\b/i.test(source);
  const all = [...values, ...(!column.required && minds ? [null] : [])];
  return [...new Set(all)].filter((value) => value !== row[column.name]);
}

function neighboursOf(table: TableFacts, column: ColumnFacts, old: Cell, row: Row, source: string): string[] {
  const { category, scale, values } = column;
  if (category === 'N') {
    const number = Number(old);
    const near = [number + 1, number - 1, number * 2 + 1, number / 2, number * 10 + 1000];
    return Number.isFinite(number) ? near.map((each) => each.toFixed(scale)) : [];
  }
  if (category === 'D') {
    const dates = table.columns.flatMap(
      (each) => (each.category === 'D' && !each.open && row[each.name]) || [],
    );
    const near = dates.flatMap((date) => [date, shiftDays(date, 1), shiftDays(date, -1)]);
    return [...near, '1990-01-02', '2099-01-02'];
  }
  if (category !== 'S' || isFewValued(column, table)) return values.slice(0, 5);
  const padded = /trim\s*\(/i.test(source) ? [` ${NEW_MARK} `] : [];
  return [newText(column, old ?? '', 0), NEW_MARK, ...padded];
}

async function parentValues(survey: Survey, { parent }: ColumnFacts): Promise<string[]> {
  const table = parent && (await survey.table(parent.table));
  return table?.columns.find(({ name }) => name === parent?.column)?.values ?? [];
}

/** In mixed case, and in the form of the old text. */
const newText = ({ length }: ColumnFacts, old: string, copy: number): string =>
  `${NEW_MARK}${copy || ''}${old}`.slice(0, length ?? undefined);

/** A row that can be added beside this one. Each `copy` differs from the others wherever it must. */
export async function copyOf(survey: Survey, table: TableFacts, row: Row, copy = 0): Promise<Row> {
  const unique = settable(table).filter((column) => column.unique);
  const own = unique.filter(
    (column) =>
      !column.parent && !(unique.length > 1 && isFewValued(column, table) && column.category !== 'N'),
  );
  const fresh = { ...row };
  for (const column of own) {
    const { name, category, type, greatest } = column;
    const old = row[name] ?? '';
    if (category === 'N') fresh[name] = String(Math.ceil(Number(greatest)) + 101 + copy);
    else if (category === 'S') fresh[name] = newText(column, old, copy);
    else if (category === 'D') fresh[name] = shiftDays(greatest ?? old, 1 + copy);
    else if (type === 'uuid') fresh[name] = `00000000-0000-4000-8000-${String(copy + 101).padStart(12, '0')}`;
  }
  // In a table of links, or one that extends another, it takes a parent that is not yet linked.
  const link =
    own.some(({ key }) => key) && unique.every(({ key, parent }) => key || !parent)
      ? undefined
      : unique.findLast(({ parent }) => parent);
  if (link?.parent) {
    const others = unique.filter((column) => column !== link && column.parent);
    const same = others.map(({ name }) => ` AND link.${quoteName(name)} = ${quoteText(row[name] ?? null)}`);
    const unlinked = `NOT EXISTS (SELECT FROM ${table.sql} link WHERE link.${quoteName(link.name)} = ${link.parent.table}.${quoteName(link.parent.column)}${same.join('')})`;
    const parents = await survey.rowsOf(await survey.table(link.parent.table), unlinked, copy + 1);
    fresh[link.name] = parents[copy]?.[link.parent.column] ?? fresh[link.name] ?? null;
  }
  return fresh;
}

/** A row for a table that has none to copy. */
export async function inventRow(survey: Survey, table: TableFacts, source: string): Promise<Row> {
  const row: Row = {};
  for (const column of settable(table)) {
    if (column.defaulted && !mentions(source, column.name)) continue;
    const [known] = column.parent
      ? await parentValues(survey, column)
      : column.category === 'S'
        ? edgesOf(column, `${source};${await checksOf(survey, table)}`, survey.openness.instruction).filter(
            Boolean,
          )
        : [];
    const dates = table.columns.filter(({ category }) => category === 'D');
    row[column.name] = known ?? plainValueOf(column, dates.indexOf(column));
  }
  return row;
}

async function checksOf({ trials }: Survey, { sql }: TableFacts): Promise<string> {
  const checks = await trials.read<{ text: string }>(
    `SELECT pg_get_constraintdef(oid) AS text FROM pg_constraint WHERE conrelid = $1::regclass ORDER BY 1`,
    [sql],
  );
  return checks.map(({ text }) => text).join(';');
}

/** Some value of its type. Dates rise with `place`, since the first of two is mostly a start. */
export function plainValueOf({ category, type, labels }: Slot, place = 0): Cell {
  const byType: Record<string, string> = {
    uuid: '00000000-0000-4000-8000-000000000001',
    json: '{}',
    jsonb: '{}',
    time: '10:00',
  };
  const date = shiftDays('2024-03-04', place * 5);
  const byCategory: Record<string, string> = { N: '2', S: NEW_MARK, B: 't', D: date, T: '1 day', A: '{}' };
  return labels[0] ?? byType[type] ?? byCategory[category] ?? null;
}

/** A spread of a table's rows, with one for each value of a few-valued column that the source names. */
export async function specimensOf(
  survey: Survey,
  table: TableFacts,
  source: string,
  spread: number,
): Promise<Row[]> {
  const rows = table.rows.slice(0, spread);
  for (const column of settable(table)) {
    if (!mentions(source, column.name) || column.parent || !'SEB'.includes(column.category)) continue;
    for (const value of isFewValued(column, table) ? column.values.slice(0, 5) : []) {
      if (rows.some((row) => row[column.name] === value)) continue;
      rows.push(...(await survey.rowsOf(table, `${quoteName(column.name)} = ${quoteText(value)}`, 1)));
    }
  }
  return rows.slice(0, spread + 4);
}
