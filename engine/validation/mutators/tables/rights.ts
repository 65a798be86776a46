import { quoteText } from '../../../environments/shapes/tables/sql.ts';
import type { Watch } from './attempt.ts';
import { type Feature, type Relation, watchFeatures } from './catalog.ts';

export const tableOfGrant = (
  { kind, name }: Feature,
  relations: readonly Relation[],
): Relation | undefined =>
  kind === 'grant' ? relations.find(({ ref }) => name.endsWith(` ON ${ref}`)) : undefined;

/** A grant on a table is watched by its effect, since the role may have that right in another way too. */
export function watchEffect(feature: Feature, relations: readonly Relation[]): Watch {
  const table = tableOfGrant(feature, relations);
  return table ? watchRights(feature.holder, table.ref) : watchFeatures(feature);
}

/** What a role can do to a table, by whatever way it came to that. */
export function watchRights(role: string, table: string): Watch {
  const who = role === 'PUBLIC' ? `'public'` : `${quoteText(role)}::regrole`;
  const on = `${who}, ${quoteText(table)}::regclass`;
  return {
    title: `rights of ${role} on ${table}`,
    query: `WITH rights AS (
        SELECT what || how AS what FROM unnest('{SELECT,INSERT,UPDATE,DELETE,TRUNCATE}'::text[]) AS what,
          unnest(ARRAY['', ' WITH GRANT OPTION']) AS how
        WHERE has_table_privilege(${on}, what || how))
      TABLE rights UNION ALL
      SELECT format('%s (%I)', what, attname) FROM pg_attribute, unnest('{SELECT,INSERT,UPDATE}'::text[]) AS what
      WHERE attrelid = ${quoteText(table)}::regclass AND attnum > 0 AND what NOT IN (TABLE rights)
        AND has_column_privilege(${on}, attnum, what)
      ORDER BY 1`,
  };
}
