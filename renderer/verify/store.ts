import { create } from 'zustand';
import type { Call } from '#shared/calls.ts';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { api } from '../api/client.ts';
import { createTaskJobs, type Job } from '../api/job.ts';
import { savedTask, useUnsaved } from '../editor/unsaved.ts';
import { hasFreshReport } from '../validation/store.ts';

export const STATES = ['untouched', 'solved'] as const;
export type StateName = (typeof STATES)[number];

export type Run = VerifierRun & { failedCalls: Call[] };

/** The verifier's runs on both states. A task with no solution has no solved state. */
export interface Results extends Partial<Record<StateName, Run>> {
  /** Of the task that ran. */
  digest: string;
  /** The text that its line numbers refer to. */
  source: string;
}

/** Both are by the task's folder, and last while the expert looks at something else. */
const useAllResults = create<Record<string, Results>>(() => ({}));
const jobOf = createTaskJobs();

export function useRunJob(task: Task): Job {
  const useTaskJob = jobOf(task);
  return useTaskJob();
}

/** Whether the expert has typed something that the task's digest does not cover yet. */
export function useTyping(task: Task): boolean {
  return useUnsaved(({ files }) => Object.values(files).some(({ taskId }) => taskId === task.id));
}

export interface Standing {
  results: Results | undefined;
  stale: boolean;
  /** With no run of the task as it is, its report may still say that both verdicts are right. */
  proven: boolean;
}

function provesBothVerdicts(task: Task): boolean {
  const holds = (gate: string): boolean =>
    !!task.report?.gates.some(
      ({ name, status }) => name === gate && (status === 'pass' || status === 'warn'),
    );
  return (
    hasFreshReport(task) && !task.report?.imported && holds('untouched-fails') && holds('solution-passes')
  );
}

export function useResults(task: Task): Standing {
  const results = useAllResults((all) => all[task.path]);
  const typing = useTyping(task);
  const stale = !!results && (typing || results.digest !== task.digest);
  const proven = (!results || stale) && !typing && provesBothVerdicts(task);
  return proven ? { results: undefined, stale: false, proven } : { results, stale, proven };
}

export function runVerifier(task: Task): void {
  void jobOf(task)
    .getState()
    .run(async ({ follow, signal }) => {
      const { id, path, digest, files, solution } = await savedTask(task);
      const attempts = solution ? [[], solution] : [[]];
      const { results } = await follow(api.verifier.run({ task: id, attempts }, { signal }));
      const [untouched, solved] = results;
      const source = files[VERIFIER_FILE]?.text ?? '';
      useAllResults.setState({ [path]: { digest, source, untouched, solved } });
    });
}
