import { interleave } from '../../../support/collections.ts';
import type { TableMutator } from './attempt.ts';
import { grant } from './widen-grant.ts';

/** `has_table_privilege` and `table_privileges` do not see these. */
export const grantColumn: TableMutator = {
  cause: 'column-granted',
  when: 'a role has a right on one column that it should not have',
  most: 3,

  mutate: (scene, draw) =>
    interleave(
      draw.sample(scene.roles).map((role) =>
        ['UPDATE', 'SELECT'].map((right) =>
          draw
            .sample(
              scene.relations.filter(({ kind }) => kind === 'table'),
              10,
            )
            .flatMap(({ ref, columns }) =>
              columns.slice(-1).map((column) => grant(`${right} (${column.ref})`, ref, role)),
            ),
        ),
      ),
    ),
};
