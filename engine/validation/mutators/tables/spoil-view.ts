import { interleave } from '../../../support/collections.ts';
import { type Attempt, attempt, type TableMutator } from './attempt.ts';
import type { Relation } from './catalog.ts';
import { SCHEMA } from './places.ts';
import { withoutWhere } from './sql-text.ts';
import { watchRows } from './table.ts';

export const spoilView: TableMutator = {
  cause: 'view-wrong',
  when: 'a view gives the wrong rows',

  mutate: (scene) =>
    interleave(
      scene
        .asked('view')
        .flatMap(({ holder }) => scene.relation(holder) ?? [])
        .map(spoil),
    ),
};

function* spoil({ ref, query, columns }: Relation): Generator<Attempt> {
  const as = (what: string, other: string): Attempt =>
    attempt(
      SCHEMA,
      `The view ${ref} ${what}.`,
      `CREATE OR REPLACE VIEW ${ref} AS ${other}`,
      watchRows(ref, columns),
    );
  const from = `FROM (${query}) AS right_rows`;

  yield as('lacks a row', `SELECT * ${from} OFFSET 1`);
  const unfiltered = query && withoutWhere(query);
  if (unfiltered) yield as('has no WHERE', unfiltered);
  for (const column of columns.filter(({ category }) => category === 'N' || category === 'S').toReversed()) {
    const wrong = column.category === 'N' ? `${column.ref} + 1` : `reverse(${column.ref})`;
    const list = columns.map((each) =>
      each === column ? `(${wrong})::${each.type} AS ${each.ref}` : each.ref,
    );
    yield as(`has wrong values in ${column.ref}`, `SELECT ${list.join(', ')} ${from}`);
  }
}
