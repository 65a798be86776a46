import { create } from 'zustand';
import type { Call, Step } from '#shared/calls.ts';
import { count } from '#shared/format.ts';
import { SCRIPT_FILE, type Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { createJob } from '../api/job.ts';
import { savedTask } from '../editor/unsaved.ts';
import { showPanel } from '../sandbox/panels.tsx';
import { offerToRestore } from '../sandbox/reset.ts';
import { inSandbox, useSandbox } from '../sandbox/store.ts';
import { solutionOf, unrecorded } from './solution.ts';

export interface ScriptRun {
  /** The text that was run. */
  source: string;
  steps: Step[];
  output: string;
  error?: { message: string; line?: number | undefined } | undefined;
}

interface Solve {
  tab: 'solution' | 'script' | 'file';
  /** The calls of the last replay, one for each step. */
  replayed: readonly Call[] | null;
  run: ScriptRun | null;
}

/** About the open task. It outlives the stage. */
export const useSolve = create<Solve>(() => ({ tab: 'solution', replayed: null, run: null }));
export const useReplayJob = createJob();
export const useScriptJob = createJob();

export const showTab = (tab: Solve['tab']): void => useSolve.setState({ tab });

export function replay(task: Task): Promise<void> {
  return useReplayJob.getState().run(async ({ follow, signal }) => {
    const { solution: steps = [] } = await savedTask(task);
    const { calls } = useSandbox.getState();
    const dropped = unrecorded(calls, solutionOf(steps)).length;
    useSolve.setState({ replayed: null });
    try {
      useSolve.setState({
        replayed: await inSandbox((sandbox) => follow(api.sandbox.replay({ sandbox, steps }, { signal }))),
      });
    } finally {
      if (dropped > 0)
        offerToRestore(`The replay reset the sandbox, which held ${count(dropped, 'other call')}.`, calls);
    }
  });
}

export function runScript(task: Task): Promise<void> {
  showPanel('output');
  return useScriptJob.getState().run(async ({ follow, signal }) => {
    useSolve.setState({ run: null });
    const source = (await savedTask(task)).files[SCRIPT_FILE]?.text ?? '';
    useSolve.setState({
      run: { source, ...(await follow(api.script.run({ task: task.id, source }, { signal }))) },
    });
  });
}

useSandbox.subscribe(({ tree }, before) => {
  if (tree === before.tree) return;
  for (const job of [useReplayJob.getState(), useScriptJob.getState()]) {
    job.stop();
    job.clearError();
  }
  useSolve.setState(useSolve.getInitialState());
});
