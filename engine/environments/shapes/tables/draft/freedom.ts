import type { FreePart } from '#shared/review.ts';
import { escapePattern } from '../../../../support/patterns.ts';
import { isDesigned } from './designed.ts';
import { Phrasing } from './phrasing.ts';
import { type Scene, shortName } from './scene.ts';
import { type Selection, valuesIn } from './selection.ts';
import { isTouched, MOST_ROWS, storedRows, type TableChange, valuesOf } from './table-change.ts';

/** The values that differ between honest solvers: generated keys, references to them, and values that move. */
export class Freedom {
  readonly #scene: Scene;
  /** By table, the column whose new values are the solver's or the server's choice. */
  readonly #keys = new Map<string, string>();
  /** By table, the columns that tell which row a free key stands for. */
  readonly #labels = new Map<string, string[]>();

  private constructor(scene: Scene) {
    this.#scene = scene;
  }

  static async of(scene: Scene, changes: TableChange[]): Promise<Freedom> {
    const freedom = new Freedom(scene);
    for (const change of changes.filter(isTouched)) {
      const key = scene.after.columnNames(change.table).find((name) => isFreeKey(scene, change, name));
      if (key) freedom.#keys.set(change.table, key);
    }
    for (const table of freedom.#keys.keys()) freedom.#labels.set(table, await freedom.#labelOf(table));
    return freedom;
  }

  parts(): FreePart[] {
    const keys = Array.from(this.#keys, ([table, key]) => ({
      place: `${table}.${key}`,
      leeway: 'Any value, in new rows',
      because: 'The solver or the server chooses the key.',
    }));
    const moving = [...this.#scene.moving].flatMap(([table, columns]) =>
      columns
        .filter((column) => column !== this.keyOf(table))
        .map((column) => ({
          place: `${table}.${column}`,
          leeway: 'Any value',
          because: 'It differs from one replay to the next.',
        })),
    );
    return [...keys, ...moving];
  }

  keyOf(table: string): string | undefined {
    return this.#keys.get(table);
  }

  /** Whether the solution has it of its own accord, so that a solver need not. */
  isOptional(table: string, column: string): boolean {
    const fillsItself = this.keyOf(table) === column || this.#moves(table, column);
    return fillsItself && isDesigned(this.#scene, table, column) && !this.#scene.phrasing.names(column);
  }

  /** Whether every honest solver writes the same values in it. */
  isFixed(table: string, column: string): boolean {
    return this.keyOf(table) !== column && !this.#moves(table, column) && !this.#parentOf(table, column);
  }

  /** These columns, as far as they can be compared. */
  select(table: string, wanted: string[]): Selection {
    const sources =
      this.#scene.after.get('relation', table)?.traits.form === 'table'
        ? []
        : this.#scene.after.sourcesOf(table);
    const showsFreeValue = (column: string): boolean =>
      sources.some(
        (source) => this.#scene.after.get('column', column, source) && !this.isFixed(source, column),
      );
    const columns = wanted.filter((name) => name !== this.keyOf(table) && !this.isOptional(table, name));
    const [via, moving]: [[string, string[]][], [string, string[]][]] = [[], []];
    for (const column of columns) {
      const parent = this.#parentOf(table, column);
      const label = (parent && this.#labels.get(parent)) || [];
      if (parent && label.length > 0) via.push([column, [parent, this.keyOf(parent) ?? '', ...label]]);
      else if (parent || this.#moves(table, column) || showsFreeValue(column)) moving.push([column, []]);
    }
    return {
      table,
      columns,
      ...(via.length > 0 && { via: Object.fromEntries(via) }),
      ...(moving.length > 0 && { moving: Object.fromEntries(moving) }),
    };
  }

  #moves(table: string, column: string): boolean {
    const { after, moving } = this.#scene;
    return [...moving].some(
      ([name, columns]) =>
        [name, after.get('relation', name)?.traits.parent].includes(table) && columns.includes(column),
    );
  }

  /** The table whose free key it refers to, by a foreign key or by its name. */
  #parentOf(table: string, column: string): string | undefined {
    const declared = this.#scene.after
      .all('foreign key', table)
      .find(({ traits }) => `${traits.columns}` === column);
    const bare = (name: string): string => name.toLowerCase().replace(/_|(?:ie|e)?s$|[ey](?=_?id$|$)/g, '');
    const [parent] =
      [...this.#keys].find(([name, key]) =>
        declared
          ? declared.traits.target === name && `${declared.traits.to}` === key
          : name !== table && bare(column) === `${bare(shortName(name))}id`,
      ) ?? [];
    return parent;
  }

  async #labelOf(table: string): Promise<string[]> {
    const fixed = this.#scene.after.columnNames(table).filter((column) => this.isFixed(table, column));
    const { length: rows } = await valuesIn(
      this.#scene,
      { table, columns: [this.keyOf(table) ?? ''] },
      MOST_ROWS,
    );
    for (const column of rows < MOST_ROWS ? fixed : []) {
      const values = await valuesIn(this.#scene, { table, columns: [column] }, MOST_ROWS);
      if (values.length === rows && !values.includes(null)) return [column];
    }
    return fixed;
  }
}

function isFreeKey(scene: Scene, change: TableChange, column: string): boolean {
  const { after, phrasing, moving } = scene;
  const { table, key, added, removed, fresh, isNew } = change;
  const traits = after.get('column', column, table)?.traits ?? {};
  const [isGenerated, isKey] = [traits.default === 'generated', `${key}` === column];
  if (after.all('foreign key', table).some((each) => each.traits.columns?.includes(column))) return false;
  if (!isNew && fresh.includes(column)) return isGenerated && isDesigned(scene, table, column);
  if (!isNew && added.length === 0) return false;
  if (moving.get(table)?.includes(column)) return isGenerated || isKey;
  if (phrasing.speaksOf('numbering') || isCopied(scene, change, column)) return false;

  const values = added.map((row) => row.get(column) ?? '');
  const counts = values.every((value, at) => Number(value) === at + 1);
  if (isNew && isDictated(scene, table, column, values)) return false;
  if (isNew)
    return isGenerated ? counts || isDrawn(scene, table, values) : isKey && counts && !phrasing.names(column);
  if (values.some((value) => phrasing.has(value)) && !(isGenerated && isDrawn(scene, table, values)))
    return false;
  return isGenerated
    ? removed.length === 0 || isDrawn(scene, table, values)
    : isKey && traits.family === 'integer' && removed.length === 0 && follows(scene, change, column);
}

/** Whether the instruction names the column and gives each of its values. */
function isDictated(scene: Scene, table: string, column: string, values: string[]): boolean {
  const { phrasing } = scene;
  const [first] = values;
  if (first === undefined || !phrasing.names(column)) return false;
  if (!isDrawn(scene, table, values)) return values.every((value) => phrasing.has(value));
  // Steps, levels and a list's items also count from 1, so the instruction must give the first as a key.
  const said = new Phrasing(phrasing.text.replace(/^[ \t#*]*\d+[.)]/gm, ''));
  const asKey = String.raw`(?:\b${escapePattern(column)}s?[^\w\n.,]+|^\| *)${escapePattern(first)}\b`;
  return new RegExp(asKey, 'im').test(said.text) && values.every((value) => said.has(value));
}

/** Whether the table's sequence gave the values, and the solution did not spell them out. */
function isDrawn({ after, stored, calls }: Scene, table: string, values: string[]): boolean {
  const own = after.all('relation').filter(({ traits }) => traits.serves === table);
  const moved = [...stored.after.entries.values()].filter(
    ({ path, position, name }) =>
      position?.endsWith('true);') &&
      position !== stored.before.entries.get(path)?.position &&
      (own.length === 0 || own.some((sequence) => shortName(sequence.name) === name)),
  );
  return moved.length > 0 && !(/setval/i.test(calls) && values.some((value) => calls.includes(`(${value},`)));
}

/** Whether the new keys count on from the highest old one. */
function follows({ stored }: Scene, { table, added }: TableChange, column: string): boolean {
  let highest = 0;
  for (const row of valuesOf(storedRows(stored.before, table)))
    highest = Math.max(highest, Number(row.get(column)));
  return added.every((row, at) => Number(row.get(column)) === highest + at + 1);
}

/** Whether a new row has its key from another table's row, as one that is archived does. */
function isCopied({ before, stored }: Scene, { table, added }: TableChange, column: string): boolean {
  const row = added.at(-1);
  if (!row) return false;
  return before.all('relation').some(({ name }) => {
    const shared = before.columnNames(name).filter((each) => row.has(each));
    if (name === table || !shared.includes(column) || shared.length < 2) return false;
    for (const old of valuesOf(storedRows(stored.before, name))) {
      const same = shared.filter((each) => old.get(each) === row.get(each));
      if (same.includes(column) && same.length > Math.max(1, shared.length / 2)) return true;
    }
    return false;
  });
}
