import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import { type Choice, useChooser } from './choice.ts';
import classes from './virtual-list.module.css';

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf(item: Item): string;
  rowHeight: number;
  /** The key of the selected item. */
  selected: string | null | undefined;
  /** The key of an item to scroll to, while none is selected. */
  revealed?: string;
  /** Lets several items be ticked, besides the one that is selected. */
  choice?: Choice;
  /** By a click or by the arrow keys. */
  onSelect(item: Item): void;
  /** By a click or by Enter. */
  onOpen?(item: Item): void;
  /** A row's cells. The row is a flex box. */
  children(item: Item): ReactNode;
}

/** A list to choose one item from, which draws only the rows in sight. It fills a flex column. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, keyOf, rowHeight, selected, revealed, choice, onSelect, onOpen, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  const current = selected == null ? -1 : items.findIndex((item) => keyOf(item) === selected);

  const chooser = useChooser(() => items.map(keyOf), choice);
  const shown = current < 0 && revealed ? items.findIndex((item) => keyOf(item) === revealed) : current;

  useEffect(() => {
    if (shown >= 0) rows.scrollToIndex(shown);
  }, [rows, shown]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    if (chooser?.press(event, current)) return void event.preventDefault();
    const page = Math.floor(event.currentTarget.clientHeight / rowHeight);
    const target = {
      ArrowDown: current + 1,
      ArrowUp: current - 1,
      PageDown: current + page,
      PageUp: current - page,
      Home: 0,
      End: items.length,
      Enter: current,
    }[event.key];
    if (target === undefined) return;
    const index = Math.max(0, Math.min(items.length - 1, target));
    const item = items[index];
    if (item === undefined) return;
    event.preventDefault();
    chooser?.move(event, current, index);
    onSelect(item);
    if (event.key === 'Enter') onOpen?.(item);
  }

  return (
    <div
      ref={scroller}
      className={classes.list}
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={current < 0 ? undefined : `${id}-${current}`}
      onKeyDown={onKeyDown}
    >
      <div className={classes.rows} style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            // biome-ignore lint/a11y: the list holds the focus, and takes the keys for its rows.
            <div
              key={keyOf(item)}
              id={`${id}-${index}`}
              className={classes.row}
              style={{ height: rowHeight, top: start }}
              role="option"
              aria-selected={index === current}
              aria-checked={choice?.chosen.has(keyOf(item))}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              onClick={(event) => {
                if (chooser?.click(event, current, index)) return onSelect(item);
                // After the first click of two, another item may lie under the pointer.
                if (event.detail > 1) return;
                onSelect(item);
                if (onOpen) keepSecondClickFromSelecting();
                onOpen?.(item);
              }}
            >
              {children(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** One click opens an item, so the rest of a double click lands on the text of the next page. */
function keepSecondClickFromSelecting(): void {
  window.addEventListener('mousedown', (event) => event.detail > 1 && event.preventDefault(), { once: true });
}
