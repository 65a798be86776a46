import { createContext, type DependencyList, type ReactNode, use } from 'react';
import type { Item, Place } from '#shared/browse.ts';
import type { CallStep } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { StoredRecord } from '#shared/records.ts';
import { api } from '../api/client.ts';
import { type Query, useQuery } from '../api/query.ts';
import type { EditForm } from './edit-form.ts';

/** What every part of a viewer may use. */
export interface Viewing {
  at: Place;
  /** Goes up whenever the content may have changed. */
  revision: number;
  /** Shows a path. Not where there is no tree, as in a comparison. */
  open?(path: string): void;
  /** Asks for a form's values and makes its call, or makes a call at once. Only in a sandbox. */
  edit?(what: EditForm | CallStep | Promise<EditForm>): void;
}

export const ViewingContext = createContext<Viewing>({ at: { sandbox: '' }, revision: 0 });

export const useViewing = (): Viewing => use(ViewingContext);

/** A record, and where it is in the tree. */
export interface Stop {
  path: string;
  record: StoredRecord;
}

export interface ViewerProps {
  /** It may only group records, as "issues" does, or hold nothing yet. */
  path: string;
  /** The records at and above the path, the root first. */
  trail: [Stop, ...Stop[]];
  /** For the end of the viewer's header. */
  actions?: ReactNode;
  /** If what is open is a file, its viewer, which has the actions. */
  file?: ReactNode;
}

/** Reads again after each change. What was read for other `inputs` is never given. */
export function useRead<Data>(
  read: (at: Place) => Promise<Data>,
  inputs: DependencyList,
  more: DependencyList = [],
): Pick<Query<Data>, 'data' | 'error'> {
  const { at, revision } = useViewing();
  const key = JSON.stringify(inputs);
  const { data, error } = useQuery(
    async () => ({ key, value: await read(at) }),
    [at, revision, key, ...more],
  );
  return { data: data?.key === key ? data.value : undefined, error };
}

/** A GET of the service's own API. */
export async function get<Body>(at: Place, path: string): Promise<Body> {
  const { status, body } = await api.browse.request({ at, path });
  if (status < 300) return body as Body;
  const { message = `Status ${status}` } = (body ?? {}) as { message?: string };
  throw new TaskwrightError('not-found', `${message} (GET ${path})`);
}

/** What the tree has in the record with this id. */
export async function itemsIn(at: Place, id: string): Promise<Item[]> {
  const path = await api.browse.locate({ at, id });
  return path === null ? [] : api.browse.children({ at, path });
}
