import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useRef, useState } from 'react';
import { count } from '#shared/format.ts';
import { handlerFile } from '#shared/servers.ts';
import { describeProposal, type Workbench } from '#shared/simulating.ts';
import type { StatePin } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import type { AppTabProps } from '../servers/app-tab.ts';
import { showState } from '../states/store.ts';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { FidelityStep } from './fidelity-step.tsx';
import { HandlersStep } from './handlers-step.tsx';
import { RecordStep } from './record-step.tsx';
import classes from './simulate.module.css';
import type { Step } from './store.ts';

/** How far a state's simulation has come, and the way into each step. */
export function SimulationTab({ app }: AppTabProps): ReactNode {
  const [step, setStep] = useState<Step>();
  const [saved, setSaved] = useState<StatePin>();
  const { name, version } = saved ?? app.state;
  const {
    data: bench,
    error,
    reload,
  } = useQuery(() => api.simulation.show({ state: { name, version } }), [name, version]);
  const openedAt = useRef('');
  useEngineEvent('states', () => {
    reload();
    // A traversal that is stopped, or a command, adds a version too. The next save must build on it.
    if (step)
      api.state
        .show({ name })
        .then((latest) => latest.capturedAt > openedAt.current && setSaved(latest), showError);
  });
  if (!bench) return <ErrorAlert error={error} m="sm" />;

  function open(next: Step): void {
    // The view follows the latest version, and would close the dialog when a new one arrives.
    showState({ name, version });
    openedAt.current = new Date().toISOString();
    setStep(next);
  }
  function close(): void {
    setStep(undefined);
    showState({ name, version });
  }
  const props = { bench, onSaved: setSaved };
  return (
    <Stack gap="sm" p="sm" className={classes.scrolls}>
      {progressOf(bench).map(([id, label, text]) => (
        <Group key={id} wrap="nowrap">
          <Button variant="default" w={140} flex="none" onClick={() => open(id)}>
            {label}
          </Button>
          <Text>{text}</Text>
        </Group>
      ))}
      {step && (
        <Dialog
          title={`Simulate ${name} v${version}`}
          size="min(1400px, 96vw)"
          yOffset="3vh"
          // In the editor, Escape closes Monaco's widgets.
          closeOnEscape={step !== 'handlers'}
          onClose={close}
        >
          <div className={classes.bench}>
            <PanelTabs<Step>
              active={step}
              onChange={setStep}
              tabs={[
                { id: 'record', label: 'Traverse', content: <RecordStep {...props} /> },
                { id: 'handlers', label: 'Handlers', content: <HandlersStep {...props} /> },
                { id: 'fidelity', label: 'Fidelity', content: <FidelityStep bench={bench} /> },
              ]}
            />
          </div>
        </Dialog>
      )}
    </Stack>
  );
}

function progressOf({ servers, recordings, handlers, proposals }: Workbench): [Step, string, string][] {
  const heldOut = servers.reduce((sum, server) => sum + server.heldOut, 0);
  const files = servers.flatMap(({ name, tools }) => tools.map((tool) => handlerFile(name, tool.name)));
  const written = `Handlers for ${files.filter((file) => file in handlers).length} of ${count(files.length, 'tool')}.`;
  const recorded = recordings.length + heldOut;
  return [
    [
      'record',
      'Traverse…',
      recorded > 0
        ? `${count(recorded, 'call')} recorded.`
        : 'Record how the real server answers, and how it fails.',
    ],
    ['handlers', 'Write handlers…', [written, ...proposals.map(describeProposal)].join(' ')],
    [
      'fidelity',
      'Measure…',
      heldOut > 0
        ? `${count(heldOut, 'recording')} held out, to measure the handlers by.`
        : 'No recording is held out yet.',
    ],
  ];
}
