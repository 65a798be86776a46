import { Alert, Badge, Button, Checkbox, Code, Group, Stack, Table, Text } from '@mantine/core';
import { IconBroadcast, IconPlugConnected } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { describeConfig, NOT_A_SANDBOX } from '#shared/consent.ts';
import { count } from '#shared/format.ts';
import type { Running } from '#shared/job.ts';
import type { ServerView } from '#shared/servers.ts';
import type { CapturedState } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { showView } from '../app/navigation.ts';
import { announceCapture, showState } from '../states/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobBar } from '../ui/job.tsx';
import type { AppTabProps } from './app-tab.ts';
import { ServerSecrets } from './server-secrets.tsx';
import classes from './servers.module.css';

export function ServerList({ app, editable }: AppTabProps): ReactNode {
  if (app.servers.length === 0)
    return (
      <EmptyState icon={IconPlugConnected} title="This state has no servers">
        Add one in the States view, by its command or its URL.
      </EmptyState>
    );
  return (
    <div className={classes.page}>
      {app.servers.some(({ simulated }) => !simulated) && (
        <Alert color="yellow" icon={<IconBroadcast size={16} />} p="xs" radius={0}>
          {NOT_A_SANDBOX} You are asked before any tool that is not marked read-only runs.
        </Alert>
      )}
      {app.servers.map((server) => (
        <Server key={server.name} server={server} app={app} editable={editable} />
      ))}
    </div>
  );
}

function Server({ server, app, editable }: AppTabProps & { server: ServerView }): ReactNode {
  const { name, version, tools, config, simulated, confirmed, readOnly: saved = [] } = server;
  const [marks, setMarks] = useState(saved);
  const job = useJob();
  const which = { state: app.state, server: name };
  const changed = marks.length !== saved.length || marks.some((tool) => !saved.includes(tool));

  async function save(
    operation: (options: { signal: AbortSignal }) => Running<CapturedState>,
  ): Promise<void> {
    const state = await job.run(({ follow, signal }) => follow(operation({ signal })));
    if (!state) return;
    announceCapture(state);
    showState({ name: state.name });
  }

  function showInStates(): void {
    showState({ name: app.state.name, version: app.state.version });
    showView('states');
  }

  return (
    <Stack component="section" aria-label={name} gap="xs" p="sm" className={classes.server}>
      <Group gap="xs" className={classes.heading}>
        <Text fw={600}>{name}</Text>
        <Badge color={simulated ? 'blue' : 'yellow'}>{simulated ? 'Simulated' : 'Live'}</Badge>
        {!simulated && !confirmed && <Badge color="gray">Not confirmed yet</Badge>}
        <Text size="xs" c="dimmed" flex={1}>
          {[version, count(tools.length, 'tool')].filter(Boolean).join(' · ')}
        </Text>
        {changed && (
          <Button
            size="compact-xs"
            disabled={job.running}
            onClick={() => save((options) => api.servers.markReadOnly({ ...which, tools: marks }, options))}
          >
            Save as a new version
          </Button>
        )}
        {editable ? (
          <Button
            size="compact-xs"
            variant="default"
            disabled={job.running}
            onClick={() => save((options) => api.servers.remove(which, options))}
          >
            Remove
          </Button>
        ) : (
          !simulated && (
            <Button size="compact-xs" variant="default" onClick={showInStates}>
              Mark tools in States
            </Button>
          )
        )}
      </Group>
      <JobBar job={job} waiting="Saving a new version…" />
      <ErrorAlert error={job.error} />
      {config && (
        <Code block className={classes.verbatim}>
          {describeConfig(config).join('\n')}
        </Code>
      )}
      {(!simulated || editable) && <ServerSecrets secrets={server.secrets} />}
      <Table layout="fixed" className={classes.tools} aria-label={`Tools of ${name}`}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="30%">Tool</Table.Th>
            <Table.Th w={96}>Read-only</Table.Th>
            <Table.Th>Description</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {tools.map((tool) => (
            <Table.Tr key={tool.name}>
              <Table.Td ff="monospace" title={tool.name}>
                {tool.name}
              </Table.Td>
              <Table.Td title={tool.readOnly ? 'The server marks it read-only.' : undefined}>
                <Checkbox
                  size="xs"
                  aria-label={`${tool.name} is read-only`}
                  disabled={tool.readOnly || !editable}
                  checked={tool.readOnly || marks.includes(tool.name)}
                  onChange={({ currentTarget: { checked } }) =>
                    setMarks(checked ? [...marks, tool.name] : marks.filter((each) => each !== tool.name))
                  }
                />
              </Table.Td>
              <Table.Td c="dimmed" title={tool.description}>
                {tool.description}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Stack>
  );
}
