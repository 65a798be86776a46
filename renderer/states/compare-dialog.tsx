import { Group, Select, Stack, Text } from '@mantine/core';
import { IconEqual } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Change } from '#shared/diff.ts';
import { count } from '#shared/format.ts';
import { parseStateRef, type State } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import { ChangeViewer } from '../diff/change-viewer.tsx';
import { DiffList } from '../diff/diff-list.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Loading } from '../ui/loading.tsx';
import { Split } from '../ui/split.tsx';

interface CompareDialogProps {
  state: State;
  version: number;
  onClose(): void;
}

/** Any two versions of one environment. It opens on this one and the one before it. */
export function CompareDialog({ state, version, onClose }: CompareDialogProps): ReactNode {
  const earlier = state.versions.findLast((each) => each.version < version) ?? state;
  const [from, setFrom] = useState(`${state.name}@${earlier.version}`);
  const [to, setTo] = useState(`${state.name}@${version}`);
  const { data: list } = useQuery(() => api.state.list(), []);
  const options = (list?.states ?? [state])
    .filter(({ env }) => env === state.env)
    .flatMap(({ name, versions }) =>
      versions.map((each) => ({ value: `${name}@${each.version}`, label: `${name} v${each.version}` })),
    );
  const select = (label: string, value: string, set: (value: string) => void): ReactNode => (
    <Select
      label={label}
      w={260}
      searchable
      allowDeselect={false}
      data={options}
      value={value}
      onChange={(next) => next && set(next)}
    />
  );
  return (
    <Dialog title="Compare versions" size="min(1400px, 94vw)" onClose={onClose}>
      <Group gap="sm" mb="sm">
        {select('From', from, setFrom)}
        {select('To', to, setTo)}
      </Group>
      <Stack gap={0} h="calc(90vh - 150px)" bd="1px solid var(--tw-border)">
        <Differences key={`${from} ${to}`} from={from} to={to} />
      </Stack>
    </Dialog>
  );
}

function Differences({ from, to }: { from: string; to: string }): ReactNode {
  const [before, after] = [parseStateRef(from), parseStateRef(to)];
  const { data, error } = useQuery((signal) => api.state.diff({ before, after }, { signal }), []);
  const [chosen, setChosen] = useState<Change>();
  if (error) return <ErrorAlert error={error} m="xs" />;
  if (!data) return <Loading>Comparing…</Loading>;
  const changes = Object.values(data).flat();
  const selected = chosen ?? changes[0];
  if (!selected) {
    return (
      <EmptyState icon={IconEqual} title="Nothing differs">
        Choose another version above, of this state or of another.
      </EmptyState>
    );
  }
  const list = (
    <>
      <Text size="xs" c="dimmed" px="sm" py={6}>
        {count(changes.length, 'change')}
      </Text>
      <DiffList changes={changes} selected={selected} onSelect={setChosen} />
    </>
  );
  return (
    <Split id="state-diff" side="left" size={380} aside={list}>
      <ChangeViewer change={selected} before={{ state: before }} after={{ state: after }} />
    </Split>
  );
}
