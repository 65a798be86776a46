import { type KeyboardEvent, type MouseEvent, useRef } from 'react';

/** The keys of a list's items that are ticked. */
export interface Choice {
  chosen: ReadonlySet<string>;
  onChange(chosen: ReadonlySet<string>): void;
  /** In a dialog, Escape is for closing it. */
  keepsOnEscape?: boolean;
}

/** Each says whether it has used the event. `current` is where the keyboard was. */
interface Chooser {
  /** With Ctrl or on a row's `data-tick` cell, it ticks the row. With Shift, it ticks a range. */
  click(event: MouseEvent, current: number, index: number): boolean;
  /** Space ticks, Ctrl+A ticks all, and Escape none. */
  press(event: KeyboardEvent, current: number): boolean;
  /** A move with Shift ticks a range. */
  move(event: KeyboardEvent, current: number, index: number): void;
}

export function useChooser(allKeys: () => string[], choice: Choice | undefined): Chooser | undefined {
  // A range is laid over what was ticked when it began, so that it can shrink again.
  const range = useRef<{ from: string; over: ReadonlySet<string>; made: ReadonlySet<string> }>(null);
  if (!choice) return undefined;
  const { chosen, onChange, keepsOnEscape } = choice;

  function toggle(index: number): void {
    const [key, next] = [allKeys()[index], new Set(chosen)];
    if (key !== undefined && !next.delete(key)) next.add(key);
    onChange(next);
  }

  function extend(current: number, index: number): void {
    const keys = allKeys();
    const going = range.current?.made === chosen && keys.includes(range.current.from) ? range.current : null;
    const start = going ? keys.indexOf(going.from) : current < 0 ? index : current;
    const over = going?.over ?? chosen;
    const made = new Set([...over, ...keys.slice(Math.min(start, index), Math.max(start, index) + 1)]);
    range.current = { from: keys[start] ?? '', over, made };
    onChange(made);
  }

  return {
    click({ shiftKey, ctrlKey, metaKey, target }, current, index) {
      if (shiftKey) extend(current, index);
      else if (ctrlKey || metaKey || (target as Element).closest('[data-tick]')) toggle(index);
      else return false;
      return true;
    },
    press({ key, ctrlKey, metaKey }, current) {
      if (key === ' ') toggle(current);
      else if (key === 'a' && (ctrlKey || metaKey)) onChange(new Set(allKeys()));
      else if (key === 'Escape' && chosen.size > 0 && !keepsOnEscape) onChange(new Set());
      else return false;
      return true;
    },
    move({ shiftKey }, current, index) {
      if (shiftKey) extend(current, index);
      else range.current = null;
    },
  };
}
