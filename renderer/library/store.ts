import { useEffect } from 'react';
import { create } from 'zustand';
import { describeError, type ErrorDescription } from '#shared/errors.ts';
import { finish, type Progress } from '#shared/job.ts';
import type { LibraryRow } from '#shared/library.ts';
import { api } from '../api/client.ts';
import { coalesce } from '../api/coalesce.ts';
import { onEngineEvent } from '../api/events.ts';
import { useWorkspaces } from '../workspace/store.ts';

interface Library {
  /** Null until they have been read. */
  rows: LibraryRow[] | null;
  /** Until then, the rows are those that the index remembers. */
  checked: boolean;
  /** Of the first check, which is long if there is no index yet. */
  progress: Progress | null;
  /** The expert stopped that check. */
  stopped: boolean;
  error: ErrorDescription | null;
}

export const useRows = create<Library>(() => ({
  rows: null,
  checked: false,
  progress: null,
  stopped: false,
  error: null,
}));

/** What must be read again. Each workspace has its own, so that a late answer about another is dropped. */
let owed: { all: boolean; ids: Set<string>; tag?: string } = { all: true, ids: new Set() };
let viewers = 0;
let stopper = new AbortController();

const catchUp = coalesce(async () => {
  // A round that was asked for meanwhile must not undo a stop.
  if (useRows.getState().stopped) return;
  const mine = owed;
  const show = (change: Partial<Library>): void => void (mine === owed && useRows.setState(change));
  const [all, ids] = [mine.all, [...mine.ids]];
  mine.all = false;
  mine.ids.clear();
  stopper = new AbortController();
  const { signal } = stopper;
  try {
    const { rows: before, checked, progress: resumed } = useRows.getState();
    // After a stop, what is remembered is only a part, and showing it would hide progress and Stop.
    if (!before && !resumed) {
      const { rows: text, tag } = await api.library.remembered();
      const rows: LibraryRow[] = JSON.parse(text);
      if (rows.length > 0) {
        mine.tag = tag;
        show({ rows });
      }
    }
    if (all) {
      const refreshing = api.library.refresh({ tag: mine.tag }, { signal });
      const { rows, tag } = await finish(refreshing, (progress) => checked || show({ progress }));
      signal.throwIfAborted();
      mine.tag = tag;
      show({ ...(rows && { rows: JSON.parse(rows) }), checked: true, progress: null, error: null });
    } else if (before && ids.length > 0) {
      const { rows } = await api.library.rows({ ids });
      mine.tag = undefined;
      show({ rows: replaced(before, ids, rows) });
    }
  } catch (error) {
    mine.all = true;
    show({ progress: null, ...(signal.aborted ? { stopped: true } : { error: describeError(error) }) });
  }
});

/** The engine keeps what it has read, so reading again goes on from there. */
export const stopReading = (): void => stopper.abort();

export function readOn(): void {
  if (useRows.getState().stopped)
    useRows.setState({ stopped: false, progress: { message: 'Reading tasks' } });
  void catchUp();
}

function replaced(before: LibraryRow[], ids: string[], fresh: LibraryRow[]): LibraryRow[] {
  const gone = new Set(ids);
  const keyOf = ({ id }: LibraryRow): string => id.replaceAll('/', '\0');
  return [...before.filter(({ id }) => !gone.has(id)), ...fresh].sort((a, b) =>
    keyOf(a) < keyOf(b) ? -1 : 1,
  );
}

function owe(id?: string): void {
  if (id === undefined) owed.all = true;
  else owed.ids.add(id);
  if (viewers > 0) void catchUp();
}

/** Every task of the workspace, kept up to date for as long as a component shows them. */
export function useLibrary(): Library {
  useEffect(() => {
    viewers++;
    readOn();
    return () => void viewers--;
  }, []);
  return useRows();
}

onEngineEvent('task', ({ id }) => owe(id));
onEngineEvent('trials', ({ task }) => owe(task));
onEngineEvent('tasks', () => owe());
onEngineEvent('states', () => owe());

useWorkspaces.subscribe((now, before) => {
  if (now?.workspace?.path === before?.workspace?.path) return;
  owed = { all: true, ids: new Set() };
  useRows.setState(useRows.getInitialState());
});
