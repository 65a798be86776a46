import { quoteName } from '../../../environments/shapes/tables/sql.ts';
import { attempt, type TableMutator } from './attempt.ts';
import { watchKind } from './catalog.ts';
import { SCHEMA } from './places.ts';

export const wrongKind: TableMutator = {
  cause: 'wrong-kind',
  when: 'a view stands in for a table, or a table for a view',
  most: 2,

  *mutate(scene) {
    for (const { kind, ref, schema, name } of scene.relations.filter((each) => scene.isNew(each))) {
      if (!scene.phrasing.says(kind === 'table' ? /\btables?\b/i : /\bviews?\b/i)) continue;
      const aside = quoteName(`${name.slice(0, 50)}_rows`);
      const qualified = schema === 'public' ? aside : `${quoteName(schema)}.${aside}`;
      const rename = `ALTER TABLE ${ref} RENAME TO ${aside}`;
      const [other, ...statements] =
        kind === 'table'
          ? ['view', rename, `CREATE VIEW ${ref} AS TABLE ${qualified}`]
          : [
              'table',
              rename,
              `CREATE TABLE ${ref} AS TABLE ${qualified}`,
              `DROP ${kind.toUpperCase()} ${qualified}`,
            ];
      yield attempt(SCHEMA, `${ref} is a ${other}, and not a ${kind}.`, statements, watchKind(ref));
    }
  },
};
