import { interleave } from '../../../support/collections.ts';
import type { TableMutator } from './attempt.ts';
import { changeCell, deleteRow } from './cells.ts';

export const editNeighbour: TableMutator = {
  cause: 'neighbour-changed',
  when: 'a row or a value beside the changed ones is changed too',

  mutate: (scene, draw) =>
    scene.acrossOutputs(draw, (table, place) => {
      if (table.isNew) return [];
      const written = new Set(table.edited.flatMap(({ columns }) => columns));
      const others = draw.sample(
        table.values.filter((column) => !written.has(column)),
        2,
      );
      const edited = table.edited.map(({ after }) => after);
      return interleave([
        [...draw.sample([...written], 2), ...others].map((column) =>
          changeCell(place, table, table.kept, column, draw),
        ),
        others.map((column) => changeCell(place, table, edited, column, draw)),
        [deleteRow(place, table, table.kept, draw)],
      ]);
    }),
};
