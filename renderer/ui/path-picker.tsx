import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { IconArrowUp, IconFolder } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { PickOptions } from '#shared/shell.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import { shell } from '../app/shell.ts';
import { ItemIcon } from '../tree/item-icon.tsx';
import { Dialog, DialogButtons } from './dialog.tsx';
import { ErrorAlert } from './error-alert.tsx';
import { IconButton } from './icon-button.tsx';
import { VirtualList } from './virtual-list.tsx';

/** The files that each kind of request lists. A dump may have any ending. */
const LISTED = { folder: undefined, archive: /\.(zip|tgz|tar\.gz)$/i, dump: /./, file: /./ };

interface Request extends PickOptions {
  start: string | undefined;
  answer(path: string | null): void;
}

const useRequest = create<{ request: Request | null }>(() => ({ request: null }));

/** Asks for a path: natively under the shell, otherwise in a dialog. Resolves to null if cancelled. */
export async function pickPath(options: PickOptions, start?: string): Promise<string | null> {
  if (shell) return shell.pickPath(options);
  const path = await new Promise<string | null>((answer) =>
    useRequest.setState({ request: { ...options, start, answer } }),
  );
  useRequest.setState({ request: null });
  return path;
}

/** Shows the dialog that `pickPath` asks for. The window mounts it once. */
export function PathPicker(): ReactNode {
  const { request } = useRequest();
  return request && <FolderDialog {...request} />;
}

function FolderDialog({ title, kind, start, answer }: Request): ReactNode {
  const [wanted, setWanted] = useState<string>();
  const [typed, setTyped] = useState<string>();
  const [selected, setSelected] = useState<string>();
  const { data: folder, error } = useQuery(
    () =>
      wanted === undefined
        ? // The field may hold a path that is not there yet.
          api.system.folder({ path: start || undefined }).catch(() => api.system.folder({}))
        : api.system.folder({ path: wanted }),
    [wanted],
  );
  const entries = (folder?.entries ?? []).filter(
    (entry) => entry.kind === 'folder' || LISTED[kind]?.test(entry.name),
  );
  const file = entries.find((entry) => entry.kind === 'file' && entry.path === selected);
  const choice = kind === 'folder' ? (typed ?? folder?.path) : file?.path;

  function enter(path: string): void {
    setWanted(path);
    setTyped(undefined);
  }

  return (
    <Dialog title={title} zIndex={260} onClose={() => answer(null)}>
      <Stack gap="xs">
        <Group gap={6}>
          <IconButton
            icon={IconArrowUp}
            label="Parent folder"
            variant="default"
            size={30}
            disabled={!folder?.parent}
            onClick={() => folder?.parent && enter(folder.parent)}
          />
          <TextInput
            aria-label="Current folder"
            data-autofocus
            flex={1}
            spellCheck={false}
            value={typed ?? folder?.path ?? wanted ?? ''}
            onChange={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={(event) => event.key === 'Enter' && typed && enter(typed)}
          />
        </Group>
        <Stack h={300} bd="1px solid var(--tw-border)" bdrs={6} gap={0} style={{ overflow: 'hidden' }}>
          <ErrorAlert error={error} m="xs" />
          {folder && entries.length === 0 && (
            <Text c="dimmed" ta="center" pt="xl">
              {kind === 'folder' ? 'No folders in here.' : `No folders or ${kind}s in here.`}
            </Text>
          )}
          <VirtualList
            label="Contents"
            items={entries}
            keyOf={(entry) => entry.path}
            rowHeight={28}
            selected={selected}
            onSelect={(entry) => setSelected(entry.path)}
            onOpen={(entry) => entry.kind === 'folder' && enter(entry.path)}
          >
            {(entry) => (
              <>
                {entry.kind === 'folder' ? (
                  <IconFolder size={16} color="var(--tw-accent)" />
                ) : (
                  <ItemIcon item={entry} />
                )}
                <Text truncate>{entry.name}</Text>
              </>
            )}
          </VirtualList>
        </Stack>
        <DialogButtons onCancel={() => answer(null)}>
          <Button disabled={!choice} onClick={() => answer(choice ?? null)}>
            Choose this {kind}
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
