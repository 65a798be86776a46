import { createStore, type StoreApi } from 'zustand';
import type { Item, Place } from '#shared/browse.ts';
import type { Shape } from '#shared/environment.ts';
import { describeError, type ErrorDescription } from '#shared/errors.ts';
import { ancestorsOf, childOf, parentOf } from '#shared/paths.ts';
import { api } from '../api/client.ts';

/** What the viewer beside the tree shows. */
export interface Opened {
  /** A database's root is its diagram. Among records, any path can be opened. */
  path: string;
  /** A line to go to, from 1. */
  line?: number;
  /** A table's row to go to, from 1. */
  row?: number;
  /** Shows how the path changed, in place of its content. */
  change?: boolean;
  /** The expert did not ask for this path: the file that was open has moved here. */
  followed?: boolean;
  /** The expert has just made it, and will type its content next. */
  created?: boolean;
}

/** A name being typed: for a new item in the folder at `path`, or for the item at `path`. */
export interface Naming {
  what: 'new-file' | 'new-folder' | 'rename';
  path: string;
}

export interface TreeState {
  at: Place;
  /** Unknown until the top has been read. */
  shape?: Shape;
  /** The folders that have been read so far. */
  folders: ReadonlyMap<string, readonly Item[]>;
  error: ErrorDescription | null;
  /** Goes up whenever the content may have changed. */
  revision: number;
  expanded: ReadonlySet<string>;
  selected: ReadonlySet<string>;
  /** The row that the keys act on, and the one that a range starts from. */
  cursor: string | null;
  anchor: string | null;
  opened: Opened | null;
  query: string;
  naming: Naming | null;
  /** The paths that the Move dialog is open for. */
  moving: readonly string[] | null;
  clipboard: { type: 'move' | 'copy'; paths: readonly string[] } | null;
}

/** It is apart from its view, so that two stages show the same tree. */
export type Tree = StoreApi<TreeState>;

export function createTree(at: Place): Tree {
  return createStore<TreeState>(() => ({
    at,
    folders: new Map(),
    error: null,
    revision: 0,
    expanded: new Set(),
    selected: new Set(),
    cursor: null,
    anchor: null,
    opened: null,
    query: '',
    naming: null,
    moving: null,
    clipboard: null,
  }));
}

/** Never rejects. A folder that is gone is forgotten. */
export async function readFolder(tree: Tree, path: string): Promise<void> {
  try {
    const items = await api.browse.children({ at: tree.getState().at, path });
    tree.setState(({ folders }) => ({ folders: new Map(folders).set(path, items), error: null }));
  } catch (thrown) {
    const error = describeError(thrown);
    const gone = error.code === 'not-found' && path !== '';
    tree.setState((state) => ({
      folders: new Map([...state.folders].filter(([folder]) => folder !== path)),
      expanded: new Set([...state.expanded].filter((folder) => folder !== path)),
      error: gone ? state.error : error,
    }));
  }
}

/** Never rejects. A database opens at the tables of its first schema. */
export async function readTop(tree: Tree): Promise<void> {
  const asked = api.browse.shape({ at: tree.getState().at }).catch(() => undefined);
  const [shape] = await Promise.all([asked, readFolder(tree, '')]);
  tree.setState({ shape });
  const first = tree.getState().folders.get('')?.[0]?.path;
  if (shape === 'tables' && first) await expand(tree, [first, childOf(first, 'tables')]);
}

/** Reads again only the folders that lead to these paths, since another may hold 100,000 items. */
export async function refreshTree(tree: Tree, changed: readonly string[]): Promise<void> {
  const stale = new Set(changed.flatMap((path) => [...ancestorsOf(path), path]));
  // A change to a record, such as a new branch, may stand for much below it.
  const { shape, folders: read } = tree.getState();
  const known = [...read.keys()].filter((path) => shape === 'records' || stale.has(path));
  await Promise.all(known.map((path) => readFolder(tree, path)));
  tree.setState(({ revision, selected, folders }) => {
    const present = new Set(known.flatMap((path) => folders.get(path) ?? []).map(({ path }) => path));
    const remains = (path: string): boolean => !known.includes(parentOf(path)) || present.has(path);
    return { revision: revision + 1, selected: new Set([...selected].filter(remains)) };
  });
}

export async function expand(tree: Tree, paths: readonly string[]): Promise<void> {
  const { expanded, folders } = tree.getState();
  tree.setState({ expanded: new Set([...expanded, ...paths]) });
  await Promise.all(paths.filter((path) => !folders.has(path)).map((path) => readFolder(tree, path)));
}

export function collapse(tree: Tree, path: string): void {
  tree.setState(({ expanded }) => ({ expanded: new Set([...expanded].filter((each) => each !== path)) }));
}

/** Selects these paths, and unfolds the folders that hold them. */
export function reveal(tree: Tree, paths: readonly string[]): void {
  void expand(tree, [...new Set(paths.flatMap(ancestorsOf))]);
  const first = paths[0] ?? null;
  tree.setState({ selected: new Set(paths), cursor: first, anchor: first });
}

/** Selects one item, and opens it unless it is only a folder. */
export function choose(
  tree: Tree,
  { path, kind }: Pick<Item, 'path' | 'kind'>,
  where?: Pick<Opened, 'line' | 'row' | 'created'>,
): void {
  reveal(tree, [path]);
  if (kind === 'file' || tree.getState().shape === 'records') tree.setState({ opened: { path, ...where } });
}

export function itemAt({ folders }: TreeState, path: string): Item | undefined {
  return folders.get(parentOf(path))?.find((item) => item.path === path);
}

/** The folder that an item is, or is in. */
export const folderOf = ({ path, kind }: Item): string => (kind === 'folder' ? path : parentOf(path));
