import { type ComponentProps, type DragEvent, useEffect, useRef, useState } from 'react';
import type { Item } from '#shared/browse.ts';
import { isAtOrBelow } from '#shared/paths.ts';
import { showError } from '../api/errors.ts';
import type { TreeEditor } from './editor.ts';
import { droppedFiles } from './incoming.ts';
import { expand, folderOf, reveal, type Tree } from './store.ts';

const DRAG_TYPE = 'application/x-taskwright-items';
const UNFOLD_AFTER_MS = 700;

type Handlers = ComponentProps<'div'> & { 'data-drop'?: true };

/** Dragging moves items, or copies them with Ctrl or Option held. Files from the desktop are added. */
export function useDragging(
  tree: Tree,
  editor: TreeEditor | undefined,
): { onTree: Handlers; onRow(item: Item): Handlers } {
  const dragged = useRef<string[]>([]);
  const [target, setTarget] = useState<string>();

  useEffect(() => {
    if (!target) return;
    const timer = setTimeout(() => expand(tree, [target]), UNFOLD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [tree, target]);

  if (!editor) return { onTree: {}, onRow: () => ({}) };

  const isOwn = (event: DragEvent): boolean => event.dataTransfer.types.includes(DRAG_TYPE);
  const effectOf = (event: DragEvent): 'move' | 'copy' =>
    isOwn(event) && !event.ctrlKey && !event.altKey ? 'move' : 'copy';

  const dropInto = (folder: string): Handlers => ({
    onDragOver(event) {
      event.stopPropagation();
      const fits = isOwn(event)
        ? !dragged.current.some((path) => isAtOrBelow(path, folder))
        : event.dataTransfer.types.includes('Files');
      setTarget(fits ? folder : undefined);
      if (!fits) return;
      event.preventDefault();
      event.dataTransfer.dropEffect = effectOf(event);
    },
    onDrop(event) {
      event.preventDefault();
      event.stopPropagation();
      setTarget(undefined);
      const done = isOwn(event)
        ? editor.carryInto(effectOf(event), dragged.current, folder)
        : droppedFiles(event.dataTransfer).then((incoming) => editor.add(incoming, folder));
      done.catch(showError);
    },
  });

  return {
    onTree: {
      ...dropInto(''),
      'data-drop': target === '' || undefined,
      onDragEnd: () => setTarget(undefined),
      onDragLeave: ({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget as Node | null) || setTarget(undefined),
    },
    onRow: (item) => ({
      ...dropInto(folderOf(item)),
      'data-drop': target === item.path || undefined,
      draggable: true,
      onDragStart({ dataTransfer }) {
        if (!tree.getState().selected.has(item.path)) reveal(tree, [item.path]);
        dragged.current = editor.selection;
        dataTransfer.setData(DRAG_TYPE, item.path);
        dataTransfer.effectAllowed = 'copyMove';
      },
    }),
  };
}
