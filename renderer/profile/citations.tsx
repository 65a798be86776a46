import { Anchor } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import { parentOf } from '#shared/paths.ts';
import { choose, itemAt, readFolder, type Tree } from '../tree/store.ts';
import classes from './profile.module.css';

const SHOWN_AT_FIRST = 4;

interface CitationsProps {
  tree: Tree;
  items: readonly string[];
  /** How many there are, with those that are not listed. */
  total?: number;
  gone?: readonly string[];
}

/** The items that a finding or a note is about. Each opens in `tree`. */
export function Citations({ tree, items, total = items.length, gone = [] }: CitationsProps): ReactNode {
  const [unfolded, setUnfolded] = useState(false);
  const shown = unfolded || gone.length > 0 ? items : items.slice(0, SHOWN_AT_FIRST);
  const more = `and ${(total - shown.length).toLocaleString('en-US')} more`;
  const link = { component: 'button', type: 'button', size: 'xs', ta: 'left' } as const;
  return (
    <div className={classes.citations}>
      {shown.map((path) =>
        gone.includes(path) ? (
          <span key={path} title="This version of the state does not have it">
            <s>{path}</s> (gone)
          </span>
        ) : (
          <Anchor key={path} {...link} onClick={() => open(tree, path)}>
            {path}
          </Anchor>
        ),
      )}
      {shown.length < items.length ? (
        <Anchor {...link} c="dimmed" onClick={() => setUnfolded(true)}>
          {more}
        </Anchor>
      ) : (
        total > shown.length && more
      )}
    </div>
  );
}

async function open(tree: Tree, path: string): Promise<void> {
  if (!itemAt(tree.getState(), path)) await readFolder(tree, parentOf(path));
  const item = itemAt(tree.getState(), path);
  if (item) choose(tree, item);
  else notifications.show({ color: 'gray', message: `${path} has been moved or removed in the sandbox.` });
}
