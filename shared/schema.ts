import { z } from 'zod';
import { Column } from './database.ts';

/** A table or a view. A plain view's columns are not known without a server. */
export const Relation = z.object({
  path: z.string(),
  kind: z.string(),
  schema: z.string(),
  name: z.string(),
  columns: z.array(Column.extend({ required: z.boolean(), fallback: z.string().optional() })),
  key: z.array(z.string()),
  /** With those of its partitions. A plain view has none stored. */
  rows: z.int().optional(),
  /** The path of the table that it is a partition of. */
  parent: z.string().optional(),
});
export type Relation = z.infer<typeof Relation>;

/** `from` and `to` are paths of tables. */
export const ForeignKey = z.object({
  from: z.string(),
  columns: z.array(z.string()),
  to: z.string(),
  references: z.array(z.string()),
});
export type ForeignKey = z.infer<typeof ForeignKey>;

export const Schema = z.object({ relations: z.array(Relation), foreignKeys: z.array(ForeignKey) });
export type Schema = z.infer<typeof Schema>;

const Cells = z.array(z.string().nullable());

/** Some of a table's rows, or of the changes to them. Very long values are cut short. */
export const Page = z.object({
  columns: z.array(Column),
  rows: z.array(
    z.object({
      cells: Cells,
      change: z.enum(['added', 'edited', 'removed']).optional(),
      /** What each edited cell held, by its place. */
      before: z.record(z.string(), Cells.element).optional(),
    }),
  ),
});
export type Page = z.infer<typeof Page>;

export const titleOf = ({ schema, name }: Pick<Relation, 'schema' | 'name'>): string =>
  schema === 'public' ? name : `${schema}.${name}`;

/** The schema with each partitioned table standing for its partitions, and for their foreign keys. */
export function withoutPartitions({ relations, foreignKeys }: Schema): Schema {
  const parents = new Map(relations.map(({ path, parent }) => [path, parent]));
  const rootOf = (path: string): string => {
    const parent = parents.get(path);
    return parent ? rootOf(parent) : path;
  };
  const lifted = foreignKeys.map((key) => ({ ...key, from: rootOf(key.from), to: rootOf(key.to) }));
  return {
    relations: relations.filter(({ parent }) => !parent),
    foreignKeys: [...new Map(lifted.map((key) => [JSON.stringify(key), key])).values()],
  };
}
