import { Button, Code, Group, Stack, Text } from '@mantine/core';
import { IconBrandPython, IconPlayerPlayFilled } from '@tabler/icons-react';
import { type ReactNode, useEffect, useState } from 'react';
import { count } from '#shared/format.ts';
import { SCRIPT_FILE, type Task } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { shortcutOf } from '../app/commands.ts';
import { TaskFileEditor } from '../editor/task-file-editor.tsx';
import { useFileText } from '../editor/unsaved.ts';
import type { Editor, Monaco } from '../editor/use-monaco.ts';
import { updateTask } from '../tasks/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { replaceSolution, solutionOf } from './solution.ts';
import classes from './solve.module.css';
import { runScript, type ScriptRun, showTab, useScriptJob, useSolve } from './store.ts';

const MARKER_OWNER = 'script-run';
const SHOWN_OUTPUT = 100_000;

export const hasScript = (task: Task): boolean => SCRIPT_FILE in task.files;

async function startScript({ id }: Task): Promise<void> {
  const text = await api.script.template({ task: id });
  await updateTask({ id, files: [{ name: SCRIPT_FILE, text, replaces: null }] });
}

export function RunScriptButton({ task }: { task: Task }): ReactNode {
  const job = useScriptJob();
  return (
    <JobButton
      job={job}
      size="compact-xs"
      shortcut={shortcutOf('run')}
      leftSection={<IconPlayerPlayFilled size={12} />}
      onStart={() => runScript(task)}
    >
      Run script
    </JobButton>
  );
}

export function ScriptEditor({ task }: { task: Task }): ReactNode {
  const [shown, setShown] = useState<{ editor: Editor; monaco: Monaco }>();
  const text = useFileText(task, SCRIPT_FILE);
  const error = useSolve(({ run }) => (run?.source === text ? run.error : undefined));

  useEffect(() => {
    const model = shown?.editor.getModel();
    if (!shown || !model || !error?.line) return;
    const { editor, monaco } = shown;
    const line = Math.min(error.line, model.getLineCount());
    const range = new monaco.Range(
      line,
      model.getLineFirstNonWhitespaceColumn(line),
      line,
      model.getLineMaxColumn(line),
    );
    monaco.editor.setModelMarkers(model, MARKER_OWNER, [
      { ...range, message: error.message, severity: monaco.MarkerSeverity.Error },
    ]);
    const tint = editor.createDecorationsCollection([
      { range, options: { isWholeLine: true, className: classes.failedLine } },
    ]);
    editor.revealLineInCenterIfOutsideViewport(line);
    return () => {
      tint.clear();
      monaco.editor.removeAllMarkers(MARKER_OWNER);
    };
  }, [shown, error]);

  if (hasScript(task)) {
    return (
      <TaskFileEditor
        task={task}
        name={SCRIPT_FILE}
        onMount={(editor, monaco) => setShown({ editor, monaco })}
      />
    );
  }
  return (
    <EmptyState
      icon={IconBrandPython}
      title="Compute the solution"
      actions={
        <>
          <Button onClick={() => startScript(task).catch(showError)}>Start a script</Button>
          <AskAgentButton action="write-script">Have the agent write it</AskAgentButton>
        </>
      }
    >
      When there are many calls, such as a grade for each student, <Code>{SCRIPT_FILE}</Code> can read the
      state and make them. The task keeps the script and its calls.
    </EmptyState>
  );
}

export function ScriptOutput({ task }: { task: Task }): ReactNode {
  const job = useScriptJob();
  const run = useSolve(({ run }) => run);
  if (run) return <Outcome task={task} run={run} />;
  if (!job.running && !job.error) {
    return (
      <EmptyState
        icon={IconBrandPython}
        title="The script has not run yet"
        actions={
          <Button variant="default" onClick={() => runScript(task)}>
            Run it ({shortcutOf('run')})
          </Button>
        }
      >
        It runs in a fresh sandbox of its own.
      </EmptyState>
    );
  }
  return (
    <Stack p="sm">
      <JobProgress job={job} />
      <ErrorAlert error={job.error} />
    </Stack>
  );
}

function Outcome({ task, run: { source, steps, output, error } }: { task: Task; run: ScriptRun }): ReactNode {
  const outdated = useFileText(task, SCRIPT_FILE) !== source;
  const solution = solutionOf(steps);
  const kept = JSON.stringify(steps) === JSON.stringify(task.solution);
  const keep = (): void =>
    void replaceSolution(task, solution, "Kept the script's calls").then(
      () => showTab('solution'),
      showError,
    );
  const made = `The script made ${count(solution.steps.length, 'call')}${solution.answer ? ' and gave an answer' : ''}.`;
  return (
    <>
      {error ? (
        <ErrorAlert
          error={error}
          title={error.line ? `The script failed at line ${error.line}` : 'The script failed'}
          m="xs"
        />
      ) : (
        <Group flex="none" wrap="nowrap" mih={42} pl="sm" pr={6}>
          <Text role="status" flex={1}>
            {made} {outdated ? 'It has changed since: run it again.' : kept && 'They are the solution.'}
          </Text>
          {!outdated && !kept && steps.length > 0 && <Button onClick={keep}>Keep as the solution</Button>}
        </Group>
      )}
      {output && (
        <pre className={classes.output}>
          {output.length > SHOWN_OUTPUT ? `…${output.slice(-SHOWN_OUTPUT)}` : output}
        </pre>
      )}
    </>
  );
}
