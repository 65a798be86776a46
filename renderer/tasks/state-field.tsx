import { Button, Group, Select } from '@mantine/core';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { State, StateRef } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { CaptureDialog } from '../states/capture-dialog.tsx';
import { describeSize } from '../states/store.ts';

interface StateFieldProps {
  value: StateRef | undefined;
  onChange(state: StateRef): void;
  /** With no value, chooses the state that was captured last. */
  suggest?: boolean;
  error?: string | undefined;
}

/** Chooses a state and its version, or captures a new one. */
export function StateField({ value, onChange, suggest, error }: StateFieldProps): ReactNode {
  const list = useQuery(() => api.state.list(), []);
  useEngineEvent('states', list.reload);
  const [capturing, setCapturing] = useState(false);
  const states = list.data?.states ?? [];
  const state = states.find(({ name }) => name === value?.name);
  const version = state?.versions.find((each) => each.version === (value?.version ?? state.version));

  const choose = (chosen: State | undefined): void =>
    chosen && onChange({ name: chosen.name, version: chosen.version });
  const chooseNewest = useEffectEvent(() =>
    choose(states.toSorted((a, b) => b.capturedAt.localeCompare(a.capturedAt))[0]),
  );
  const needsOne = suggest && !value && states.length > 0;
  useEffect(() => {
    if (needsOne) chooseNewest();
  }, [needsOne]);

  return (
    <>
      <Select
        label="State"
        description={
          state && version?.items
            ? `Every attempt starts from a copy of it: ${describeSize(version, state.env)}.`
            : 'Every attempt starts from a copy of it.'
        }
        placeholder={list.data && states.length === 0 ? 'None yet: capture one' : 'Choose a state'}
        searchable={states.length > 8}
        error={list.error?.message ?? error}
        data={states.map(({ name }) => name)}
        value={state?.name ?? null}
        onChange={(name) => choose(states.find((each) => each.name === name))}
        styles={{ wrapper: { flex: 1, margin: 0 } }}
        inputContainer={(input) => (
          <Group gap={6} wrap="nowrap" mt={4} mb={error ? 4 : 0}>
            {input}
            {state && <VersionSelect state={state} version={version?.version} onChange={onChange} />}
            <Button variant="default" onClick={() => setCapturing(true)}>
              Capture…
            </Button>
          </Group>
        )}
      />
      {capturing && <CaptureDialog onCaptured={choose} onClose={() => setCapturing(false)} />}
    </>
  );
}

interface VersionSelectProps extends Pick<StateFieldProps, 'onChange'> {
  state: State;
  version: number | undefined;
}

function VersionSelect({ state, version, onChange }: VersionSelectProps): ReactNode {
  const versions = state.versions.map((each) => each.version).sort((a, b) => b - a);
  return (
    <Select<number>
      aria-label="Version"
      placeholder="Version"
      w={130}
      data={versions.map((value, index) => ({
        value,
        label: index === 0 ? `v${value} (latest)` : `v${value}`,
      }))}
      value={version ?? null}
      onChange={(chosen) => chosen !== null && onChange({ name: state.name, version: chosen })}
    />
  );
}
