import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import { describeProposal } from '#shared/simulating.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { CodeEditor } from '../editor/code-editor.tsx';
import { DiffEditor } from '../editor/diff-editor.tsx';
import { FRAGMENT } from '../editor/python-diagnostics.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { AskButton } from './ask-button.tsx';
import classes from './simulate.module.css';
import {
  changeOf,
  dropEdits,
  edit,
  type StepProps,
  savedText,
  TYPES_FILE,
  textsOf,
  useEdits,
} from './store.ts';

/** The handlers and the types in Monaco, or an agent's proposal as a diff of them. */
export function HandlersStep({ bench, onSaved }: StepProps): ReactNode {
  const { state, handlers, skeletons } = bench;
  const edits = useEdits(bench);
  const [chosen, choose] = useState<string>();
  const [reviewed, review] = useState<string>();
  const job = useJob();
  const proposals = bench.proposals.filter((each) => Object.keys(textsOf(each)).length > 0);
  const proposal = proposals.find(({ by }) => by === reviewed);
  const proposed = proposal && textsOf(proposal);
  const files = proposed
    ? Object.keys(proposed)
    : [TYPES_FILE, ...Object.keys({ ...skeletons, ...handlers }).sort()];
  const file =
    files.find((each) => each === chosen) ??
    files.find((each) => /\/[^_]/.test(each)) ??
    files[0] ??
    TYPES_FILE;
  const edited = Object.keys(edits).length;

  const save = (): Promise<void> =>
    job.run(async () => {
      onSaved(await api.simulation.save({ state, ...changeOf(edits) }));
      dropEdits(bench, edits);
    });
  const noteOf = (name: string): string => (name in edits ? 'edited' : name in skeletons ? 'skeleton' : '');

  return (
    <div className={classes.columns}>
      <Stack gap={0} className={classes.side} w={320}>
        <VirtualList
          label="Handlers"
          items={files}
          keyOf={String}
          rowHeight={26}
          selected={file}
          onSelect={choose}
        >
          {(name) => (
            <>
              <Text flex={1} truncate>
                {name}
              </Text>
              <Text size="xs" c="dimmed">
                {proposed ? 'proposed' : noteOf(name)}
              </Text>
            </>
          )}
        </VirtualList>
        <Stack gap="xs" p="sm" flex="none">
          {proposals.map((each) => (
            <Alert key={each.by}>
              <Group justify="space-between" wrap="nowrap">
                {describeProposal(each)}
                <Button
                  size="compact-xs"
                  variant="default"
                  flex="none"
                  onClick={() => review(each === proposal ? undefined : each.by)}
                >
                  {each === proposal ? 'Back' : 'Read it'}
                </Button>
              </Group>
            </Alert>
          ))}
          <AskButton state={state} wanted="handlers" onDone={review} />
        </Stack>
      </Stack>
      <div className={classes.main}>
        {proposed ? (
          <DiffEditor name={file} original={textsOf(bench)[file] ?? ''} modified={proposed[file] ?? ''} />
        ) : (
          <CodeEditor
            path={`simulate/${state.name}/${file.replace(/\.py$/, FRAGMENT)}`}
            label={file}
            value={edits[file] ?? savedText(bench, file)}
            onChange={(text) => edit(bench, file, text)}
          />
        )}
        <ErrorAlert error={job.error} radius={0} />
        <Group gap="xs" p="xs" justify="flex-end" className={classes.footer}>
          {proposal ? (
            <>
              <Button
                variant="default"
                onClick={() => job.run(() => api.simulation.reject({ state, by: proposal.by }))}
              >
                Reject
              </Button>
              <Button
                onClick={() =>
                  job.run(async () => onSaved(await api.simulation.accept({ state, by: proposal.by })))
                }
              >
                Accept, as a new version
              </Button>
            </>
          ) : (
            <>
              <Text size="xs" c="dimmed" flex={1}>
                {edited > 0 && `${count(edited, 'file')} edited. `}A server with a handler is simulated in
                sandboxes.
              </Text>
              <Button
                variant="default"
                disabled={!(file in edits)}
                onClick={() => edit(bench, file, savedText(bench, file))}
              >
                Revert this file
              </Button>
              <Button disabled={edited === 0} loading={job.running} onClick={save}>
                Save as a new version
              </Button>
            </>
          )}
        </Group>
      </div>
    </div>
  );
}
