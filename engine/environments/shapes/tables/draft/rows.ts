import { isDeepStrictEqual } from 'node:util';
import { quoteName } from '../sql.ts';
import { type Demand, demand, type Heading } from './demand.ts';
import type { Freedom } from './freedom.ts';
import type { Scene } from './scene.ts';
import { digestOf, type Pick, pickOf, rowsIn, type Selection, valuesIn } from './selection.ts';
import { isHuge, MOST_ROWS, type TableChange, type Values } from './table-change.ts';

/** The rows of a table that other checks answer for, and that the guard thus leaves out. */
export interface Touched {
  table: string;
  /** Added or removed. Undefined stands for all rows. */
  rows?: Pick[];
  /** Only in `columns`. */
  edited?: { rows: Pick; columns: string[] };
}

export async function rowDemands(
  scene: Scene,
  change: TableChange,
  freedom: Freedom,
): Promise<{ demands: Demand[]; touched: Touched }> {
  const { table, kept, fresh, key, added, removed, edited, editedColumns } = change;
  const heading = (name: string, summary: string, columns: string[] = []): Heading => ({
    name: `${name} ${table}`,
    summary,
    paths: [table, ...columns],
  });
  const select = (columns: string[]): Selection => freedom.select(table, [...new Set(columns)]);
  const pick = (columns: string[], rows: Values[]): Promise<Pick> =>
    pickOf(
      scene,
      table,
      columns,
      rows.map((row) => columns.map((name) => row.get(name) ?? null)),
    );
  const all = scene.after.columnNames(table);
  const fixedKey = key.every((name) => freedom.isFixed(table, name)) ? key : [];

  if (scene.gradedElsewhere.has(table)) return { demands: [], touched: { table } };
  if (change.isNew || isHuge(change)) {
    const whole = heading('rows of', 'It holds exactly the right rows, in any order.', editedColumns);
    return {
      demands: await expectRows(scene, whole, select([...fixedKey, ...all]), fixedKey),
      touched: { table },
    };
  }

  const demands: Demand[] = [];
  const touched: Required<Omit<Touched, 'edited'>> & Touched = { table, rows: [] };
  const byValues = kept.filter((name) => freedom.isFixed(table, name));
  // Without a key, an edit is a removal and an addition, and a row may be there several times.
  const picked = key.length > 0 ? added : [...added, ...removed];
  if (picked.length > 0) {
    const among = await pick(fixedKey.length > 0 ? fixedKey : byValues, picked);
    const own = heading(
      added.length > 0 ? 'new rows of' : 'rows gone from',
      'These rows are there as often as they should be.',
    );
    demands.push(...(await expectRows(scene, own, { ...select([...among[0], ...all]), among }, fixedKey)));
    touched.rows.push(among);
  }
  if (key.length > 0 && removed.length > 0) {
    const gone = await pick(key, removed);
    // A generated key may be used again, and a row may move to another partition.
    const left = await rowsIn(scene, { table, columns: key, among: gone }, MOST_ROWS);
    const values = gone[1].filter((row) => !left?.some((each) => isDeepStrictEqual(each, row)));
    if (values.length > 0)
      demands.push(
        demand(heading('rows gone from', 'These rows are gone.'), 'expect_no_rows', [table, key, values]),
      );
    touched.rows.push(gone);
  }
  if (edited.length > 0) {
    const olds = edited.map(({ before }) => before);
    const selection = select(editedColumns);
    for (const column of Object.keys(selection.moving ?? {})) {
      const changed = edited.filter(({ before, after }) => before.get(column) !== after.get(column));
      const [, stale] = await pick([column], changed.length === edited.length ? olds : []);
      selection.moving = { ...selection.moving, [column]: stale.flat().filter((cell) => cell !== null) };
    }
    const among = await pick(key, olds);
    const own = heading('values in', 'The right rows have the right new values.', editedColumns);
    demands.push(
      ...(await expectRows(
        scene,
        own,
        { ...selection, columns: [...key, ...selection.columns], among },
        key,
      )),
    );
    touched.edited = { rows: among, columns: editedColumns };
  }
  for (const column of select(fresh).columns) {
    const own = heading(`${column} values in`, 'Each row has the right value in this column.', [column]);
    const without = added.length > 0 && fixedKey.length === 0 ? touched.rows.slice(0, 1) : undefined;
    const selection = { ...select([column]), without };
    const [value, ...others] = await valuesIn(scene, selection, 2);
    const { table: _, columns, ...which } = selection;
    const names = key.length > 0 ? key : byValues;
    if (others.length > 0)
      demands.push(...(await expectRows(scene, own, { ...selection, columns: [...names, ...columns] }, key)));
    else if (value !== undefined)
      demands.push(demand(own, 'expect_everywhere', [table, column, value], which));
  }
  return { demands, touched };
}

/**
 * Rows show a `real` to six digits, since honest arithmetic differs in the rest. A long number that the instruction
 * gives takes no arithmetic, so it is demanded in full.
 */
export async function realDemands(scene: Scene, change: TableChange): Promise<Demand[]> {
  const { after, phrasing, session } = scene;
  const { table, added, fresh, editedColumns } = change;
  const given = (phrasing.text.match(/-?\d+(?:,\d{3}\b)*(?:\.\d+)?/g) ?? [])
    .map((number) => number.replaceAll(',', ''))
    .filter((number) => /^\d{6,30}$/.test(number.replace(/\D/g, '')));
  if (given.length === 0 || scene.gradedElsewhere.has(table)) return [];
  const demands: Demand[] = [];
  for (const { name, traits } of after.all('column', table)) {
    if (traits.type !== 'real' || (added.length === 0 && ![...fresh, ...editedColumns].includes(name)))
      continue;
    const held = await session.rows<{ number: string }>(
      `SELECT number FROM unnest($1::text[]) number WHERE number::real IN
       (SELECT t.${quoteName(name)} FROM ${after.get('relation', table)?.traits.sql} t) ORDER BY 1`,
      [[...new Set(given)]],
    );
    const heading = {
      name: `exact numbers in ${table}`,
      summary: 'The numbers that were given are there, to the last digit.',
      paths: [table, name],
    };
    if (held.length > 0)
      demands.push(demand(heading, 'expect_reals', [table, name, held.map(({ number }) => number)]));
  }
  return demands;
}

/** `key` are the first columns, if any name a row. */
export async function expectRows(
  scene: Scene,
  heading: Heading,
  selection: Selection,
  key: string[],
): Promise<Demand[]> {
  const { table, columns, among, ...which } = selection;
  const rows = await rowsIn(scene, selection, MOST_ROWS);
  if (!rows)
    return [
      demand(heading, 'expect_digest', [table, columns, await digestOf(scene, selection)], {
        among,
        ...which,
      }),
    ];
  if (among && rows.length === 0) return [demand(heading, 'expect_no_rows', [table, ...among])];
  const width = among?.[0].length ?? 0;
  const listed = new Set(rows.map((row) => JSON.stringify(row.slice(0, width))));
  if (among?.[1].every((values) => listed.has(JSON.stringify(values))))
    return [demand(heading, 'expect_some_rows', [table, columns, rows], { key: width, ...which })];
  return [
    demand(heading, 'expect_rows', [table, columns, rows], { key: key.length || undefined, among, ...which }),
  ];
}
