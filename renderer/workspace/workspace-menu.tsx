import { Button, Menu, Text } from '@mantine/core';
import {
  IconChevronDown,
  IconFolder,
  IconFolderOpen,
  IconFolderPlus,
  IconPackage,
  IconPackageImport,
  IconTrash,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { showError } from '../api/errors.ts';
import { shortcutOf } from '../app/commands.ts';
import { openDialog } from '../app/navigation.ts';
import { browseForWorkspace, describeRecent, openRecent, otherWorkspaces, useWorkspaces } from './store.ts';

/** Names the open workspace, and leads to the others. */
export function WorkspaceMenu(): ReactNode {
  const workspaces = useWorkspaces();
  if (!workspaces?.workspace) return null;
  const { workspace } = workspaces;
  const others = otherWorkspaces(workspaces);
  return (
    <Menu position="bottom-start" width={340}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          px={8}
          aria-label={`Workspace: ${workspace.name}`}
          leftSection={<IconFolder size={14} />}
          rightSection={<IconChevronDown size={14} />}
        >
          {workspace.name}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="80vh" style={{ overflowWrap: 'anywhere', overflowY: 'auto' }}>
        <Menu.Label>{workspace.path}</Menu.Label>
        <Menu.Item
          leftSection={<IconFolderOpen size={16} />}
          rightSection={
            <Text c="dimmed" size="xs">
              {shortcutOf('open-workspace')}
            </Text>
          }
          onClick={() => browseForWorkspace().catch(showError)}
        >
          Open a workspace…
        </Menu.Item>
        <Menu.Item
          leftSection={<IconFolderPlus size={16} />}
          onClick={() => openDialog({ name: 'new-workspace' })}
        >
          New workspace…
        </Menu.Item>
        <Menu.Item
          leftSection={<IconPackage size={16} />}
          onClick={() => openDialog({ name: 'open-bundle' })}
        >
          Open a bundle…
        </Menu.Item>
        <Menu.Item
          leftSection={<IconPackageImport size={16} />}
          onClick={() => openDialog({ name: 'import' })}
        >
          Import into this workspace…
        </Menu.Item>
        <Menu.Item leftSection={<IconTrash size={16} />} onClick={() => openDialog({ name: 'trash' })}>
          Trash…
        </Menu.Item>
        {others.length > 0 && (
          <>
            <Menu.Divider />
            <Menu.Label>Recent</Menu.Label>
          </>
        )}
        {others.map((other) => (
          <Menu.Item key={other.path} onClick={() => openRecent(other.path).catch(showError)}>
            {other.name}
            <Text c="dimmed" size="xs">
              {describeRecent(other)}
            </Text>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
