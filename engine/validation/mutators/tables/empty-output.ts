import { attempt, type TableMutator } from './attempt.ts';
import { SCHEMA } from './places.ts';
import { watchRows } from './table.ts';

export const emptyOutput: TableMutator = {
  cause: 'output-emptied',
  when: 'a new table is empty',

  *mutate(scene) {
    for (const table of scene.outputs.filter(({ isNew }) => isNew)) {
      const description = `The table ${table.ref} is empty.`;
      yield attempt(scene.placeOf(table), description, `TRUNCATE ${table.ref} CASCADE`, table.watch());
    }
    for (const view of scene.relations.filter(
      (each) => each.kind === 'materialized view' && scene.isNew(each),
    )) {
      const statement = `REFRESH MATERIALIZED VIEW ${view.ref} WITH NO DATA`;
      yield attempt(
        SCHEMA,
        `The view ${view.ref} is not filled.`,
        statement,
        watchRows(view.ref, view.columns),
      );
    }
  },
};
