import { attempt, type TableMutator } from './attempt.ts';
import type { Column } from './catalog.ts';
import { TRIES } from './cells.ts';
import type { Table } from './table.ts';

export const duplicateRow: TableMutator = {
  cause: 'row-duplicated',
  when: 'a row is there twice',

  mutate: (scene, draw) =>
    scene.acrossOutputs(draw, (table, place) => {
      const rows = table.added.length > 0 ? table.added : table.kept;
      const copy = table.stored.map((column) => copyOf(table, column)).join(', ');
      return [
        draw.sample(rows, TRIES).map((row) => {
          const source = `SELECT ${copy} FROM ${table.ref} WHERE ${table.where(row)} LIMIT 1`;
          const description = `${table.describe(row)} has a copy.`;
          return attempt(place, description, table.insert(table.stored, source), table.watch());
        }),
      ];
    }),
};

/** What must be unique gets a new value. A sequence is left alone, since its position may be behind. */
function copyOf(table: Table, { ref, unique, foreign, category, type }: Column): string {
  if (!unique || foreign) return ref;
  if (category === 'N') return `(SELECT max(${ref}) + 1 FROM ${table.ref})`;
  if (type === 'uuid') return `md5(${ref}::text)::uuid`;
  return category === 'S' ? `overlay(${ref} PLACING '_' FROM 1)` : ref;
}
