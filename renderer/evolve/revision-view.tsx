import { Button, Group, Menu, SegmentedControl, Text } from '@mantine/core';
import { IconChevronDown, IconEqual, IconRestore } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { sample } from '#shared/format.ts';
import { INSTRUCTION_FILE, type Revision, type Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { DiffEditor, DiffOptions } from '../editor/diff-editor.tsx';
import { useFileText } from '../editor/unsaved.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Pane } from '../ui/pane.tsx';
import { contentsOf, NOTHING, otherChanges } from './other-changes.ts';
import { restoreRevision, sameText } from './store.ts';

interface RevisionViewProps {
  task: Task;
  revision: Revision;
  previous: Revision | undefined;
  onRestored(): void;
}

/** One revision: why it was made, and how it differs from the one before or from the current text. */
export function RevisionView({ task, revision, previous, onRestored }: RevisionViewProps): ReactNode {
  const current = useFileText(task, INSTRUCTION_FILE);
  const [against, setAgainst] = useState<'previous' | 'current'>('previous');
  const job = useJob();
  const [original, modified] =
    against === 'previous'
      ? [previous?.instruction ?? '', revision.instruction]
      : [revision.instruction, current];
  const others =
    against === 'previous'
      ? otherChanges(previous ?? NOTHING, revision)
      : otherChanges(revision, contentsOf(task));

  const restore = (scope: 'instruction' | 'everything'): void =>
    void job.run(() => restoreRevision(task, revision, scope).then(onRestored));

  const actions = (
    <>
      <SegmentedControl
        aria-label="Compare"
        p={2}
        value={against}
        onChange={setAgainst}
        data={[
          { value: 'previous', label: 'What it changed' },
          { value: 'current', label: 'Changes since' },
        ]}
      />
      <DiffOptions />
    </>
  );

  return (
    <Pane title={`Revision ${revision.number}`} actions={actions}>
      <Group
        gap="xs"
        wrap="nowrap"
        align="flex-start"
        p={6}
        pl="sm"
        style={{ borderBottom: '1px solid var(--tw-border)' }}
      >
        <Text flex={1} py={5} mah={100} style={{ overflow: 'auto' }}>
          <b>{revision.by.name}:</b> {revision.reason}
          {others.length > 0 && (
            <Text span display="block" size="xs" c="dimmed">
              Other parts that changed: {sample(others, 12)}
            </Text>
          )}
        </Text>
        <Menu position="bottom-end" width={300}>
          <Menu.Target>
            <Button
              variant="default"
              disabled={revision.digest === task.digest}
              loading={job.running}
              leftSection={<IconRestore size={14} />}
              rightSection={<IconChevronDown size={14} />}
            >
              Restore
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item
              disabled={sameText(revision.instruction, current)}
              onClick={() => restore('instruction')}
            >
              The instruction
            </Menu.Item>
            <Menu.Item onClick={() => restore('everything')}>
              The whole task
              <Text c="dimmed" size="xs">
                With its state, solution and verifier
              </Text>
            </Menu.Item>
            <Menu.Divider />
            <Menu.Label>Nothing is lost: what is here now stays as a revision.</Menu.Label>
          </Menu.Dropdown>
        </Menu>
      </Group>
      <ErrorAlert error={job.error} m="xs" />
      {sameText(original, modified) ? (
        <EmptyState
          icon={IconEqual}
          title={
            against === 'previous' ? 'It did not change the instruction' : 'The instruction is still the same'
          }
        />
      ) : (
        <DiffEditor
          key={`${revision.id}:${against}`}
          name={INSTRUCTION_FILE}
          original={original}
          modified={modified}
        />
      )}
    </Pane>
  );
}
