import type { KeyboardEvent } from 'react';
import { ancestorsOf, parentOf } from '#shared/paths.ts';
import { matchesKeys } from '../app/keys.ts';
import type { Row } from './rows.ts';
import { choose, collapse, expand, type Tree } from './store.ts';

const TYPE_AHEAD_MS = 700;

type Modifiers = Pick<KeyboardEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>;

const pathsOf = (rows: readonly Row[]): Set<string> => new Set(rows.map(({ item }) => item.path));

export const indexOf = (rows: readonly Row[], path: string | null): number =>
  path === null ? -1 : rows.findIndex(({ item }) => item.path === path);

function selectRange(tree: Tree, rows: readonly Row[], { item }: Row): void {
  const end = indexOf(rows, item.path);
  const anchor = indexOf(rows, tree.getState().anchor);
  const start = anchor < 0 ? end : anchor;
  tree.setState({
    cursor: item.path,
    anchor: rows[start]?.item.path,
    selected: pathsOf(rows.slice(Math.min(start, end), Math.max(start, end) + 1)),
  });
}

function toggleSelected(tree: Tree, { item: { path } }: Row): void {
  const selected = new Set(tree.getState().selected);
  if (!selected.delete(path)) selected.add(path);
  // The click that opened a folder also selected it, and it would take all of its items along.
  for (const folder of ancestorsOf(path)) selected.delete(folder);
  tree.setState({ selected, cursor: path, anchor: path });
}

function activate(tree: Tree, { item }: Row): void {
  choose(tree, item);
  if (item.kind !== 'folder') return;
  if (tree.getState().expanded.has(item.path)) collapse(tree, item.path);
  else void expand(tree, [item.path]);
}

export function clickRow(tree: Tree, rows: readonly Row[], row: Row, keys: Modifiers): void {
  if (keys.shiftKey) selectRange(tree, rows, row);
  else if (keys.ctrlKey || keys.metaKey) toggleSelected(tree, row);
  else activate(tree, row);
}

let typed = { text: '', at: 0 };

function typeAhead(rows: readonly Row[], current: number, { key, timeStamp }: KeyboardEvent): number {
  const continues = timeStamp - typed.at < TYPE_AHEAD_MS;
  typed = { text: (continues ? typed.text : '') + key.toLowerCase(), at: timeStamp };
  const matches = ({ item }: Row): boolean => item.name.toLowerCase().startsWith(typed.text);
  const next = rows.findIndex((row, index) => index >= current + (continues ? 0 : 1) && matches(row));
  return next < 0 ? rows.findIndex(matches) : next;
}

/** The keys of the ARIA tree pattern. `page` is how many rows are in sight. Says whether it took the key. */
export function navigate(tree: Tree, rows: readonly Row[], event: KeyboardEvent, page: number): boolean {
  const { key, shiftKey, altKey } = event;
  const command = event.ctrlKey || event.metaKey;
  const { cursor, expanded } = tree.getState();
  const current = indexOf(rows, cursor);
  const row = rows[current];

  const goTo = (index: number, extend = shiftKey): void => {
    const target = rows[index];
    if (!target) return;
    if (extend) selectRange(tree, rows, target);
    else if (command) tree.setState({ cursor: target.item.path });
    else choose(tree, target.item);
  };
  const step = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    Home: -rows.length,
    End: rows.length,
  }[key];

  if (altKey) return false;
  if (step) goTo(Math.max(0, Math.min(rows.length - 1, current + step)));
  else if (matchesKeys(event.nativeEvent, 'CmdOrCtrl+A')) tree.setState({ selected: pathsOf(rows) });
  else if (key === 'Escape') tree.setState({ selected: new Set(), clipboard: null });
  else if (row && key === ' ') toggleSelected(tree, row);
  else if (key.length === 1 && !command) goTo(typeAhead(rows, current, event), false);
  // With no row under the cursor, any arrow goes to the first.
  else if (!row && key.startsWith('Arrow')) goTo(0, false);
  else if (!row) return false;
  else if (key === 'Enter' && !command) activate(tree, row);
  else if (key === 'ArrowRight') {
    if (row.item.kind === 'folder' && !expanded.has(row.item.path)) void expand(tree, [row.item.path]);
    else if (rows[current + 1]?.level === row.level + 1) goTo(current + 1);
  } else if (key === 'ArrowLeft') {
    if (expanded.has(row.item.path)) collapse(tree, row.item.path);
    else goTo(indexOf(rows, parentOf(row.item.path)));
  } else return false;
  return true;
}
