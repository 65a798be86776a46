import { Tooltip } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import type { Item } from '#shared/browse.ts';
import { useJob } from '../api/job.ts';
import { splitEnding, type TreeEditor } from './editor.ts';
import classes from './tree.module.css';

interface NameInputProps {
  item: Item;
  editor: TreeEditor;
  /** The keys have ended the naming, so the focus needs a new home. */
  onDone(): void;
}

/** Enter or leaving confirms, and Escape cancels. A refused name stays, with the reason. */
export function NameInput({ item, editor, onDone }: NameInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const job = useJob();

  useEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(0, splitEnding(item.name).stem.length);
  }, [item.name]);

  const confirm = (name: string): Promise<void> => job.run(() => editor.finishNaming(name.trim()));

  async function onKeyDown({
    key,
    currentTarget,
    nativeEvent,
  }: KeyboardEvent<HTMLInputElement>): Promise<void> {
    if (nativeEvent.isComposing) return;
    if (key === 'Escape') editor.cancelNaming();
    else if (key === 'Enter') await confirm(currentTarget.value);
    // The pane around the tree may have caught the focus as the field went.
    const active = document.activeElement;
    const unclaimed = active === currentTarget || active?.querySelector('[role=tree]');
    if (unclaimed && !editor.tree.getState().naming) onDone();
  }

  return (
    <Tooltip
      opened={!!job.error}
      label={job.error?.message}
      role="alert"
      color="red"
      position="bottom-start"
      multiline
      maw={300}
    >
      <input
        ref={input}
        className={classes.name}
        aria-label={item.name ? `New name for ${item.name}` : `Name of the new ${item.kind}`}
        aria-invalid={!!job.error}
        spellCheck={false}
        defaultValue={item.name}
        onChange={job.clearError}
        onKeyDown={onKeyDown}
        onBlur={(event) => (job.error ? editor.cancelNaming() : confirm(event.currentTarget.value))}
      />
    </Tooltip>
  );
}
