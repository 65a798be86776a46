import { Button, Text } from '@mantine/core';
import { IconListNumbers, IconMessage, IconPlayerPlayFilled, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { count } from '#shared/format.ts';
import { SOLUTION_FILE, type Task } from '#shared/task.ts';
import { SaveState, TaskFileEditor } from '../editor/task-file-editor.tsx';
import { useWords } from '../sandbox/store.ts';
import type { Tree } from '../tree/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { fingerprint, isUnreadable, solutionOf } from './solution.ts';
import classes from './solve.module.css';
import { StepButtons } from './step-actions.tsx';
import { AnswerDialog, type Edited, StepDialog } from './step-dialog.tsx';
import { StepList, type StepListProps, type StepRow } from './step-list.tsx';
import { replay, showTab, useReplayJob, useSolve } from './store.ts';

const QUIET = { size: 'compact-xs', variant: 'subtle', color: 'gray' };

/** Results hold for the steps down to the first that has changed since the replay. */
function useRows({ solution }: Task): StepRow[] {
  const replayed = useSolve(({ replayed }) => replayed);
  return useMemo(() => {
    let holds = true;
    return solutionOf(solution).steps.map((step, index) => {
      const call = replayed?.[index];
      holds &&= !!call && fingerprint(call) === fingerprint(step);
      return { index, step, call: holds ? call : undefined };
    });
  }, [solution, replayed]);
}

export function ReplayButton({ task }: { task: Task }): ReactNode {
  const job = useReplayJob();
  return (
    <JobButton
      job={job}
      size="compact-xs"
      variant="default"
      disabled={!task.solution?.length}
      leftSection={<IconPlayerPlayFilled size={12} />}
      onStart={() => replay(task)}
    >
      Replay
    </JobButton>
  );
}

export function SolutionYaml({ task }: { task: Task }): ReactNode {
  return (
    <>
      <TaskFileEditor task={task} name={SOLUTION_FILE} />
      <footer className={classes.footer}>
        <Text size="xs" c="dimmed">
          {SOLUTION_FILE} ·{' '}
          {isUnreadable(task) ? (
            'Mend it to see the steps again.'
          ) : (
            <SaveState task={task} name={SOLUTION_FILE} />
          )}
        </Text>
      </footer>
    </>
  );
}

export function SolutionSteps({ task, tree }: { task: Task; tree: Tree }): ReactNode {
  const rows = useRows(task);
  const [index, setIndex] = useState(-1);
  const [edited, setEdited] = useState<Edited | 'answer'>();
  const { howToChange } = useWords();
  const shape = useStore(tree, ({ shape }) => shape);
  const job = useReplayJob();
  const selected = rows[index];
  const { answer } = solutionOf(task.solution);
  const close = (): void => setEdited(undefined);

  const list: StepListProps = { task, rows, selected, onSelect: setIndex, onEdit: setEdited };
  return (
    <>
      <ErrorAlert error={job.error} m="xs" />
      {rows.length > 0 ? (
        <StepList {...list} />
      ) : (
        <EmptyState
          icon={IconListNumbers}
          title="No steps yet"
          actions={
            <>
              {shape === 'records' && <Button onClick={() => showTab('file')}>Open the viewer</Button>}
              <Button variant="default" onClick={() => showTab('script')}>
                Compute it with a script
              </Button>
            </>
          }
        >
          {howToChange} Then record those calls as the solution.
        </EmptyState>
      )}
      {selected?.call && (
        <output
          className={classes.result}
          aria-label={`Result of step ${index + 1}`}
          data-failed={selected.call.result.failed || undefined}
        >
          {selected.call.result.text.slice(0, 2000)}
        </output>
      )}
      <footer className={classes.footer}>
        <Button
          {...QUIET}
          flex="none"
          leftSection={<IconPlus size={14} />}
          onClick={() => setEdited({ index: selected ? index + 1 : rows.length })}
        >
          Add a step
        </Button>
        <Button
          {...QUIET}
          miw={0}
          leftSection={<IconMessage size={14} />}
          onClick={() => setEdited('answer')}
        >
          <Text span inherit truncate lh={1.5}>
            {answer ? `Final answer: ${answer}` : 'Set a final answer'}
          </Text>
        </Button>
        <StepButtons {...list} />
        <span className={classes.end}>
          {job.running ? (
            <JobProgress job={job} />
          ) : (
            <ReplaySummary rows={rows} after={index} onSelect={setIndex} />
          )}
        </span>
      </footer>
      {edited === 'answer' ? (
        <AnswerDialog task={task} onClose={close} />
      ) : (
        edited && <StepDialog task={task} tree={tree} {...edited} onClose={close} />
      )}
    </>
  );
}

interface ReplaySummaryProps {
  rows: readonly StepRow[];
  after: number;
  onSelect(index: number): void;
}

function ReplaySummary({ rows, after, onSelect }: ReplaySummaryProps): ReactNode {
  const failed = rows.filter(({ call }) => call?.result.failed);
  const next = failed.find(({ index }) => index > after) ?? failed[0];
  if (next) {
    return (
      <Button {...QUIET} color="red" onClick={() => onSelect(next.index)}>
        {count(failed.length, 'step')} failed: show {failed.length > 1 ? 'next' : 'it'}
      </Button>
    );
  }
  return (
    rows.at(-1)?.call && (
      <Text role="status" span size="xs" c="green" pr={6}>
        Replayed {count(rows.length, 'step')}, none failed
      </Text>
    )
  );
}
