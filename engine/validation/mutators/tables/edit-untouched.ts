import type { TableMutator } from './attempt.ts';
import { changeCell, deleteRow } from './cells.ts';
import { UNTOUCHED_TABLES } from './places.ts';

export const editUntouched: TableMutator = {
  cause: 'untouched-row-changed',
  when: 'a row of an unrelated table is edited or deleted',
  most: 10,

  mutate: (scene, draw) =>
    scene.acrossUntouched(draw, function* (table) {
      const edits = draw
        .sample(table.values, 2)
        .map((column) => changeCell(UNTOUCHED_TABLES, table, table.kept, column, draw));
      yield* edits.toSpliced(1, 0, deleteRow(UNTOUCHED_TABLES, table, table.kept, draw));
    }),
};
