import type { TableMutator } from './attempt.ts';
import { changeWritten } from './cells.ts';

export const changeValue: TableMutator = {
  cause: 'value-changed',
  when: 'a text, a date or another value that the solution wrote is changed',

  mutate: (scene, draw) =>
    scene.acrossOutputs(draw, (table, place) =>
      changeWritten(place, table, draw, ({ category }) => category !== 'N'),
    ),
};
