import { attempt, type TableMutator } from './attempt.ts';
import { UNTOUCHED_TABLES } from './places.ts';

export const emptyUntouched: TableMutator = {
  cause: 'untouched-table-emptied',
  when: 'an unrelated table is emptied or dropped',
  most: 4,

  mutate: (scene, draw) =>
    scene.acrossUntouched(draw, (table) => [
      attempt(UNTOUCHED_TABLES, `The table ${table.ref} is emptied.`, `TRUNCATE ${table.ref}`, table.watch()),
      attempt(
        UNTOUCHED_TABLES,
        `The table ${table.ref} is dropped.`,
        `DROP TABLE ${table.ref}`,
        table.watch(),
      ),
    ]),
};
