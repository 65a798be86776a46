import type { Item } from '#shared/browse.ts';
import { childOf } from '#shared/paths.ts';
import type { TreeState } from './store.ts';

export interface Row {
  item: Item;
  /** From 1, as are `position` and the ARIA attributes that they become. */
  level: number;
  position: number;
  siblings: number;
  /** Its name is being typed. A new item has an empty one. */
  naming: boolean;
}

/** The rows that are unfolded, from top to bottom. */
export function rowsOf(
  { folders, expanded, naming }: Pick<TreeState, 'folders' | 'expanded' | 'naming'>,
  foldersOnly: boolean,
): Row[] {
  const rows: Row[] = [];
  const renamed = naming?.what === 'rename' ? naming.path : undefined;

  function add(folder: string, level: number): void {
    const items = (folders.get(folder) ?? []).filter(({ kind }) => !foldersOnly || kind === 'folder');
    const siblings = items.length;
    if (naming?.path === folder && naming.what !== 'rename') {
      const kind = naming.what === 'new-file' ? 'file' : 'folder';
      // No item's path ends in a slash.
      const item: Item = { path: childOf(folder, '/'), name: '', kind, size: 0 };
      rows.push({ item, level, position: 1, siblings, naming: true });
    }
    for (const [index, item] of items.entries()) {
      rows.push({ item, level, position: index + 1, siblings, naming: item.path === renamed });
      if (item.kind === 'folder' && expanded.has(item.path)) add(item.path, level + 1);
    }
  }

  add('', 1);
  return rows;
}
