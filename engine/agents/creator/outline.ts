import type { Api } from '#shared/api/contract.ts';
import type { Item } from '#shared/browse.ts';
import { count, formatBytes } from '#shared/format.ts';
import type { StateRef } from '#shared/state.ts';

const PER_FOLDER = 12;

/** A state's tree in about `most` characters: the top levels first, and only the first items of a large folder. */
export async function outline(api: Api, state: StateRef, most: number): Promise<string> {
  const opened = new Map<string, Item[]>();
  const queue = [''];
  let left = most;
  for (const path of queue) {
    const items = await api.browse.children({ at: { state }, path });
    const shown = sampleOf(items);
    left -= shown.reduce((sum, item) => sum + lineOf(item).length + 1, 0);
    if (left < 0 && path !== '') break;
    opened.set(path, items);
    queue.push(...shown.filter(({ kind }) => kind === 'folder').map((item) => item.path));
  }

  const linesOf = (path: string): string[] => {
    const items = opened.get(path) ?? [];
    const shown = sampleOf(items);
    const lines = shown.flatMap((item) => [lineOf(item), ...linesOf(item.path)]);
    const more = items.length - shown.length;
    return more > 0 ? [...lines, `(${count(more, 'more item')} in ${path || 'the root'})`] : lines;
  };
  return linesOf('').join('\n') || 'It is empty.';
}

/** Some of each kind, so that many folders do not hide the files beside them. */
const sampleOf = (items: Item[]): Item[] =>
  ['folder', 'file'].flatMap((kind) => items.filter((item) => item.kind === kind).slice(0, PER_FOLDER));

const lineOf = ({ path, kind, size }: Item): string =>
  kind === 'folder' ? `${path}/ (${count(size, 'item')})` : `${path} (${formatBytes(size)})`;
