import { Box, Button, SegmentedControl, Text } from '@mantine/core';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { count } from '#shared/format.ts';
import { isPlan } from '#shared/plan.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { showError } from '../api/errors.ts';
import { useCommand } from '../app/commands.ts';
import { showStage } from '../app/navigation.ts';
import { consoleHasFocus } from '../console/console.tsx';
import { useFileText } from '../editor/unsaved.ts';
import { describeUnsaved, saveDrafts, useDrafts } from '../sandbox/drafts.ts';
import { runShownConsole, SandboxPanels } from '../sandbox/panels.tsx';
import { SandboxTree } from '../sandbox/sandbox-tree.tsx';
import { SandboxViewer } from '../sandbox/sandbox-viewer.tsx';
import { useSandbox, useWords } from '../sandbox/store.ts';
import { WithSandbox } from '../sandbox/with-sandbox.tsx';
import type { Tree } from '../tree/store.ts';
import { Markdown } from '../ui/markdown.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { Pane } from '../ui/pane.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { Split } from '../ui/split.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';
import { RecordButton } from './record-button.tsx';
import { hasScript, RunScriptButton, ScriptEditor, ScriptOutput } from './script-panel.tsx';
import { isUnreadable, solutionOf, unrecorded } from './solution.ts';
import { ReplayButton, SolutionSteps, SolutionYaml } from './solution-panel.tsx';
import classes from './solve.module.css';
import { replay, runScript, showTab, useSolve } from './store.ts';

export function SolveStage({ task }: { task: Task }): ReactNode {
  useCommand('run', () => {
    if (useSolve.getState().tab === 'script' && hasScript(task) && !consoleHasFocus())
      return void runScript(task);
    runShownConsole();
  });
  useCommand('replay', () => replay(task), !!task.solution?.length);
  const output = { id: 'output', label: 'Script output', content: <ScriptOutput task={task} /> } as const;
  return (
    <WithSandbox task={task}>
      {(tree) => (
        <StageLayout
          id="solve"
          nextStep={<SolveNextStep task={task} />}
          sidebar={
            <Split id="solve-instruction" side="bottom" size="58%" aside={<SandboxTree tree={tree} />}>
              <Instruction task={task} />
            </Split>
          }
          bottom={<SandboxPanels task={task} tree={tree} more={hasScript(task) ? [output] : []} />}
        >
          <Editors task={task} tree={tree} />
        </StageLayout>
      )}
    </WithSandbox>
  );
}

function SolveNextStep({ task }: { task: Task }): ReactNode {
  const calls = useSandbox(({ calls }) => calls);
  const fresh = useMemo(() => unrecorded(calls, solutionOf(task.solution)).length, [calls, task.solution]);
  const { whereToSolve } = useWords();
  const unsaved = [...useDrafts().keys()];
  const [saving, setSaving] = useState(false);
  const solved = !!task.solution?.length;
  if (isUnreadable(task)) return <NextStep>Mend the solution's YAML, which cannot be read.</NextStep>;
  if (unsaved.length > 0) {
    const save = (): void => {
      setSaving(true);
      void saveDrafts()
        .catch(showError)
        .finally(() => setSaving(false));
    };
    const actions = (
      <>
        <Button loading={saving} onClick={save}>
          Save {count(unsaved.length, 'file')}
        </Button>
        {fresh > 0 && <RecordButton task={task} fresh={fresh} />}
      </>
    );
    return <NextStep actions={actions}>{describeUnsaved(unsaved)}</NextStep>;
  }
  if (fresh > 0) {
    return (
      <NextStep onTo={solved ? 'verify' : undefined} actions={<RecordButton task={task} fresh={fresh} />}>
        {solved
          ? `The sandbox has ${count(fresh, 'call')} that the solution lacks.`
          : "When the task is solved, record the sandbox's calls as its solution."}
      </NextStep>
    );
  }
  if (solved && calls.some((call) => call.live) && !solutionOf(task.solution).answer)
    return (
      <NextStep>Set a final answer that is made of the steps' results, so that it never goes stale.</NextStep>
    );
  return solved ? (
    <NextStep done onTo="verify">
      Replay the solution to see what it changes, or go on to the verifier.
    </NextStep>
  ) : (
    <NextStep actions={<AskAgentButton action="solve">Solve with the agent</AskAgentButton>}>
      Solve the task in the sandbox: {whereToSolve}.
    </NextStep>
  );
}

function Instruction({ task }: { task: Task }): ReactNode {
  const text = useFileText(task, INSTRUCTION_FILE);
  return (
    <Pane title="Instruction">
      <Box px="sm" py="xs" className={classes.instruction}>
        {text.trim() ? (
          <Markdown>{text}</Markdown>
        ) : (
          <>
            <Text c="dimmed" mb="xs">
              There is no instruction to solve yet.
            </Text>
            <Button variant="default" onClick={() => showStage('evolve')}>
              Write it
            </Button>
          </>
        )}
      </Box>
    </Pane>
  );
}

function Editors({ task, tree }: { task: Task; tree: Tree }): ReactNode {
  const tab = useSolve(({ tab }) => tab);
  const opened = useStore(tree, ({ opened }) => opened);
  const { item } = useWords();
  const [yaml, setYaml] = useState(false);
  // It stays YAML once that is mended, since the expert is typing in it.
  if (isUnreadable(task) && !yaml) setYaml(true);
  useEffect(
    () =>
      tree.subscribe(
        (now, before) => now.opened !== before.opened && !now.opened?.followed && showTab('file'),
      ),
    [tree],
  );

  const solutionActions = (
    <>
      <SegmentedControl
        aria-label="Edit as"
        p={2}
        data={['Steps', 'YAML']}
        value={yaml ? 'YAML' : 'Steps'}
        onChange={(mode) => setYaml(mode === 'YAML')}
      />
      <ReplayButton task={task} />
    </>
  );
  return (
    <PanelTabs
      active={tab}
      onChange={showTab}
      tabs={[
        {
          id: 'solution',
          label: isPlan(task.solution) ? 'Plan' : 'Solution',
          count: solutionOf(task.solution).steps.length,
          actions: solutionActions,
          content: yaml ? <SolutionYaml task={task} /> : <SolutionSteps task={task} tree={tree} />,
        },
        {
          id: 'script',
          label: 'Script',
          actions: hasScript(task) && <RunScriptButton task={task} />,
          content: tab === 'script' && <ScriptEditor task={task} />,
        },
        {
          id: 'file',
          label: opened?.change ? 'Change' : item,
          content: tab === 'file' && <SandboxViewer tree={tree} />,
        },
      ]}
    />
  );
}
