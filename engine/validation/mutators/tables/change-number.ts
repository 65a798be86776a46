import type { TableMutator } from './attempt.ts';
import { changeWritten } from './cells.ts';

export const changeNumber: TableMutator = {
  cause: 'number-changed',
  when: 'a number that the solution wrote is changed',

  mutate: (scene, draw) =>
    scene.acrossOutputs(draw, (table, place) =>
      changeWritten(place, table, draw, ({ category }) => category === 'N'),
    ),
};
