import { useStore } from 'zustand';
import type { Schema } from '#shared/schema.ts';
import { api } from '../api/client.ts';
import { type Query, useQuery } from '../api/query.ts';
import type { Tree } from '../tree/store.ts';

/** The tables and views of what a tree shows, read again whenever that may have changed. */
export function useSchema(tree: Tree): Query<Schema> {
  const at = useStore(tree, ({ at }) => at);
  const revision = useStore(tree, ({ revision }) => revision);
  return useQuery((signal) => api.browse.schema({ at }, { signal }), [at, revision]);
}
