import { Button, Stack, Tooltip } from '@mantine/core';
import { IconAlertCircle, IconPlus, IconStack2, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { shortcutOf } from '../app/commands.ts';
import { openDialog } from '../app/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Split } from '../ui/split.tsx';
import { ViewHeader } from '../ui/view-header.tsx';
import { WorkspaceMenu } from '../workspace/workspace-menu.tsx';
import { CaptureDialog } from './capture-dialog.tsx';
import { StateDetail } from './state-detail.tsx';
import { type Listed, nameOfListed, StateList, VersionList } from './state-lists.tsx';
import { useShownState } from './store.ts';

const capture = (): void => openDialog({ name: 'capture-state' });

export function StatesView(): ReactNode {
  const { data, error, reload } = useQuery(() => api.state.list(), []);
  useEngineEvent('states', reload);
  const wanted = useShownState(({ name }) => name);
  const all: Listed[] = [...(data?.states ?? []), ...(data?.problems ?? [])];
  const selected = all.find((listed) => nameOfListed(listed) === wanted) ?? all[0];
  return (
    <>
      <ViewHeader
        title="States"
        actions={
          <>
            <Button
              variant="default"
              leftSection={<IconTrash size={14} />}
              onClick={() => openDialog({ name: 'trash' })}
            >
              Trash…
            </Button>
            <Tooltip label={shortcutOf('capture-state')}>
              <Button
                variant={selected ? 'default' : 'filled'}
                leftSection={<IconPlus size={14} />}
                onClick={capture}
              >
                Capture a state
              </Button>
            </Tooltip>
          </>
        }
      >
        <WorkspaceMenu />
      </ViewHeader>
      <ErrorAlert error={error} m="sm" />
      {selected && <States all={all} selected={selected} />}
      {data && !selected && (
        <EmptyState
          icon={IconStack2}
          title="No states yet"
          actions={<Button onClick={capture}>Capture the first state ({shortcutOf('capture-state')})</Button>}
        >
          A state is a snapshot that tasks start from. Any folder, archive or database can be one, and the
          messier the better.
        </EmptyState>
      )}
    </>
  );
}

function States({ all, selected }: { all: Listed[]; selected: Listed }): ReactNode {
  const wanted = useShownState(({ version }) => version);
  const [capturing, setCapturing] = useState<string>();
  const state = 'subject' in selected ? undefined : selected;
  const version = state?.versions.find((each) => each.version === wanted) ?? state;
  const name = state?.name;
  const used = useQuery(
    async () => (name ? { name, uses: await api.state.uses({ name }) } : undefined),
    [state],
  );
  useEngineEvent('tasks', used.reload);
  useEngineEvent('task', used.reload);
  const uses = used.data?.name === name ? used.data?.uses : undefined;

  const lists = (
    <Stack gap={0} flex={1} mih={0} bg="var(--tw-chrome)">
      <Split
        id="versions"
        side="bottom"
        size="45%"
        aside={state && version && <VersionList state={state} selected={version} uses={uses} />}
      >
        <StateList all={all} selected={selected} />
      </Split>
    </Stack>
  );
  return (
    <Split id="states" side="left" size={270} aside={lists}>
      {state && version && (
        <StateDetail
          key={`${state.name}@${version.version}`}
          state={state}
          version={version}
          uses={uses}
          onNewVersion={() => setCapturing(state.name)}
        />
      )}
      {'subject' in selected && (
        <EmptyState icon={IconAlertCircle} title={`${selected.subject} cannot be read`}>
          {selected.message}
        </EmptyState>
      )}
      {capturing && <CaptureDialog name={capturing} onClose={() => setCapturing(undefined)} />}
    </Split>
  );
}
