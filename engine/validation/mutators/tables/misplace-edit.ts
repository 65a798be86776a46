import type { Cell } from '#shared/database.ts';
import { type Attempt, attempt, type TableMutator } from './attempt.ts';
import type { Column } from './catalog.ts';
import { TRIES } from './cells.ts';
import type { Row, Table } from './table.ts';
import { restoreRow, revertEdit } from './undo-change.ts';

export const misplaceEdit: TableMutator = {
  cause: 'edit-misplaced',
  when: 'the right change is made to the wrong row',
  most: 4,

  mutate: (scene, draw) =>
    scene.acrossOutputs(draw, function* (table, place) {
      const instead = (right: Row, undo: string, redo: (wrong: Row) => string | undefined): Attempt[] =>
        draw.sample(table.kept, TRIES).flatMap((wrong) => {
          const statement = redo(wrong);
          const description = `What was meant for ${table.describe(right)} is done to ${table.describe(wrong)}.`;
          return statement ? [attempt(place, description, [undo, statement], table.watch(right, wrong))] : [];
        });

      for (const edit of draw.sample(table.edited, 2)) {
        const cells = edit.columns.map((column) => [column, edit.after.get(column.name) ?? null] as const);
        yield instead(edit.after, revertEdit(table, edit), (wrong) => editOf(table, wrong, cells));
      }
      for (const row of draw.sample(table.removed, 2)) {
        yield instead(row, restoreRow(table, row), (wrong) => table.delete(wrong));
      }
    }),
};

const editOf = (table: Table, row: Row, cells: (readonly [Column, Cell])[]): string | undefined =>
  cells.some(([{ name }, cell]) => row.get(name) !== cell) ? table.update(row, cells) : undefined;
