import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import { useStore } from 'zustand';
import type { Mark } from '../diff/marks.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { editByKey } from './actions.ts';
import type { TreeEditor } from './editor.ts';
import { NameInput } from './name-input.tsx';
import { clickRow, indexOf, navigate } from './navigation.ts';
import { type Row, rowsOf } from './rows.ts';
import { readTop, reveal, type Tree } from './store.ts';
import classes from './tree.module.css';
import { ContextMenu, type Point } from './tree-menu.tsx';
import { ROW_HEIGHT, TreeRow } from './tree-row.tsx';
import { useDragging } from './use-dragging.ts';

export interface TreeViewProps {
  tree: Tree;
  label: string;
  marks?: ReadonlyMap<string, Mark>;
  /** Without it, the tree can only be looked at. */
  editor?: TreeEditor;
  foldersOnly?: boolean;
}

/** Reads a folder when it is unfolded, and draws only the rows in sight. It fills a flex column. */
export function TreeView({ tree, label, marks, editor, foldersOnly = false }: TreeViewProps): ReactNode {
  const id = useId();
  const state = useStore(tree);
  const { folders, expanded, naming, cursor, clipboard } = state;
  const rows = useMemo(
    () => rowsOf({ folders, expanded, naming }, foldersOnly),
    [folders, expanded, naming, foldersOnly],
  );
  const current = useMemo(
    () => (naming ? rows.findIndex((row) => row.naming) : indexOf(rows, cursor)),
    [rows, naming, cursor],
  );
  const cut = useMemo(() => new Set(clipboard?.type === 'move' ? clipboard.paths : []), [clipboard]);
  const [menuAt, setMenuAt] = useState<Point>();
  const dragging = useDragging(tree, editor);

  const scroller = useRef<HTMLDivElement>(null);
  const inSight = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const focus = (): void => scroller.current?.focus();

  useEffect(() => {
    if (!tree.getState().folders.has('')) void readTop(tree);
  }, [tree]);

  // Not on `current`: rows that come and go above the cursor must not pull the view back to it.
  const target = rows[current]?.item.path;
  // biome-ignore lint/correctness/useExhaustiveDependencies: see above.
  useEffect(() => {
    if (current >= 0) inSight.scrollToIndex(current);
  }, [target, naming]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    if ((editor && editByKey(editor, event.nativeEvent)) || navigate(tree, rows, event, page))
      event.preventDefault();
  }

  function openMenu(event: MouseEvent, row?: Row): void {
    if (!editor || naming) return;
    event.preventDefault();
    event.stopPropagation();
    const byPointer = event.button === 2;
    if (row && !state.selected.has(row.item.path)) reveal(tree, [row.item.path]);
    else if (!row && byPointer) reveal(tree, []);
    setMenuAt({ left: event.clientX, top: event.clientY });
  }

  return (
    <>
      <ErrorAlert error={state.error} m="xs" />
      <div
        ref={scroller}
        className={classes.tree}
        role="tree"
        tabIndex={0}
        aria-label={label}
        aria-multiselectable={!foldersOnly}
        aria-busy={!folders.has('') && !state.error}
        aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
        onKeyDown={onKeyDown}
        onClick={(event) => event.target === event.currentTarget && reveal(tree, [])}
        onContextMenu={openMenu}
        {...dragging.onTree}
      >
        <div className={classes.rows} style={{ height: inSight.getTotalSize() }}>
          {inSight.getVirtualItems().map(({ index, start }) => {
            const row = rows[index] as Row;
            return (
              <TreeRow
                key={row.item.path}
                id={`${id}-${index}`}
                row={row}
                top={start}
                state={state}
                mark={marks?.get(row.item.path)}
                data-cut={cut.has(row.item.path) || undefined}
                {...(!row.naming && {
                  onClick: (event) => clickRow(tree, rows, row, event),
                  onContextMenu: (event) => openMenu(event, row),
                  ...dragging.onRow(row.item),
                })}
              >
                {row.naming && editor && <NameInput item={row.item} editor={editor} onDone={focus} />}
              </TreeRow>
            );
          })}
        </div>
      </div>
      {editor && menuAt && (
        <ContextMenu
          editor={editor}
          at={menuAt}
          onClose={() => {
            setMenuAt(undefined);
            focus();
          }}
        />
      )}
    </>
  );
}
