import { Menu, Text } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { formatKeys } from '../app/keys.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { ACTION_GROUPS, ADDING, perform } from './actions.ts';
import type { TreeEditor } from './editor.ts';

export interface Point {
  left: number;
  top: number;
}

export function TreeToolbar({ editor }: { editor: TreeEditor }): ReactNode {
  return (
    <>
      {ADDING.map((action) => (
        <IconButton
          key={action.label}
          mx={-2}
          icon={action.icon}
          label={action.label}
          onClick={() => perform(action, editor)}
        />
      ))}
      <Menu position="bottom-start" returnFocus={false}>
        <Menu.Target>
          <IconButton mx={-2} icon={IconDots} label="More file actions" />
        </Menu.Target>
        <Actions editor={editor} />
      </Menu>
    </>
  );
}

interface ContextMenuProps {
  editor: TreeEditor;
  at: Point;
  onClose(): void;
}

export function ContextMenu({ editor, at, onClose }: ContextMenuProps): ReactNode {
  return (
    <Menu opened position="bottom-start" offset={2} returnFocus={false} onClose={onClose}>
      <Menu.Target>
        <div style={{ position: 'fixed', ...at }} />
      </Menu.Target>
      <Actions editor={editor} />
    </Menu>
  );
}

function Actions({ editor }: { editor: TreeEditor }): ReactNode {
  const state = useStore(editor.tree);
  return (
    <Menu.Dropdown miw={200}>
      {Object.entries(ACTION_GROUPS).map(([group, actions], index) => (
        <Fragment key={group}>
          {index > 0 && <Menu.Divider />}
          {actions.map((action) => (
            <Menu.Item
              key={action.label}
              py={4}
              leftSection={<action.icon size={14} />}
              rightSection={
                <Text span size="xs" c="dimmed">
                  {action.keys && formatKeys(action.keys)}
                </Text>
              }
              disabled={action.enabled?.(state) === false}
              onClick={() => perform(action, editor)}
            >
              {action.label}
            </Menu.Item>
          ))}
        </Fragment>
      ))}
    </Menu.Dropdown>
  );
}
