import type { TableMutator } from './attempt.ts';
import { deleteRow } from './cells.ts';

export const dropRow: TableMutator = {
  cause: 'row-dropped',
  when: 'a row that the solution wrote is missing',

  mutate: (scene, draw) =>
    scene.acrossOutputs(draw, (table, place) =>
      [table.added.slice(-1), table.edited.map(({ after }) => after), table.added.slice(0, -1)].map((rows) =>
        deleteRow(place, table, rows, draw),
      ),
    ),
};
