import { storedColumns } from '#shared/database.ts';
import type { Database } from '../../../environments/shapes/tables/database.ts';
import { rowChanges, sameLayout } from '../../../environments/shapes/tables/row-diff.ts';

const MAX_COMPARED = 1000;

/** What the valid examples show to be free, beyond the very thing that each of them does. */
export class Allowance {
  /** Whether one leaves a table that the solution does not. */
  readonly extraTable: boolean;
  /** The paths of what one has otherwise than the solution. */
  readonly differing: ReadonlySet<string>;
  readonly #solved: Database;
  readonly #valid: readonly Database[];

  constructor(solved: Database, valid: readonly Database[]) {
    const changes = valid.flatMap((database) => solved.diff(database));
    this.extraTable = changes.some((change) => change.type === 'object-added' && change.after.table);
    this.differing = new Set(changes.map(({ path }) => path));
    this.#solved = solved;
    this.#valid = valid;
  }

  /** The columns that one lacks, or in which it has other values. */
  freeColumns(path: string): string[] {
    const ours = this.#solved.rowsOf(path);
    if (!ours || !this.differing.has(path)) return [];
    const names = storedColumns(ours.table).map(({ name }) => name);
    return this.#valid.flatMap((database) => {
      const theirs = database.rowsOf(path);
      if (!theirs) return [];
      if (!sameLayout(ours.table, theirs.table))
        return names.filter((name) => !theirs.table.columns.some((column) => column.name === name));
      const edits: [string[], string[]][] = [];
      for (const { before, after } of rowChanges(ours, theirs)) {
        if (before && after && edits.push([before.split('\t'), after.split('\t')]) >= MAX_COMPARED) break;
      }
      return names.filter((_, at) => edits.some(([before, after]) => before[at] !== after[at]));
    });
  }
}
