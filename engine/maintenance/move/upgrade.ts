import { TaskwrightError } from '#shared/errors.ts';
import type { StatePin } from '#shared/state.ts';
import { describePin, type Upgrade } from '#shared/upgrade.ts';
import type { ReplayContext } from '../../verifiers/demonstration.ts';
import { stateOf, type TaskFolder } from '../../workspace/task-folder.ts';
import { replacing } from '../../workspace/task-writes.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Plan } from './plan.ts';

const MOST = { values: 30, evidence: 8, columns: 300 };

/** Those that are named and not there yet, or else all on an earlier version. */
export function tasksToMove({ tasks, states }: Workspace, to: StatePin, ids?: string[]): TaskFolder[] {
  const { env } = states.get(to);
  const named = ids && [...new Set(ids)].map((id) => tasks.get(id));
  const foreign = named?.find((task) => task.env && task.env !== env);
  if (foreign) {
    throw new TaskwrightError(
      'bad-input',
      `"${foreign.id}" is a ${foreign.env} task, and "${to.name}" is a ${env} state. Choose another state.`,
    );
  }
  const chosen =
    named ?? tasks.list().filter(({ state }) => state?.name === to.name && state.version < to.version);
  return chosen.filter((task) => stateOf(task).digest !== to.digest || stateOf(task).name !== to.name);
}

export function describePlan(task: TaskFolder, to: StatePin, plan: Plan): Upgrade {
  const stale = plan.staleAnswer ?? task.staleAnswer;
  const sound = plan.report?.valid ? 'holds' : 'unproven';
  return {
    id: task.id,
    from: stateOf(task),
    to,
    outcome: plan.breaks.length > 0 ? 'breaks' : stale ? 'stale' : sound,
    breaks: plan.breaks.map(({ evidence, ...breakage }) => ({
      ...breakage,
      evidence: [
        ...evidence.slice(0, MOST.evidence).map(cut),
        ...(evidence.length > MOST.evidence ? [`and ${evidence.length - MOST.evidence} more`] : []),
      ],
    })),
    notes: plan.notes,
    movedValues: plan.moved.slice(0, MOST.values).map(({ place, before, after }) => ({
      place,
      before: before && cut(before),
      after: after && cut(after),
    })),
    movedCount: plan.moved.length,
    staleInputs: stale?.inputs ?? [],
    applied: false,
  };
}

/** Refuses if the task has changed since the plan was made from it. */
export async function applyPlan(
  task: TaskFolder,
  to: StatePin,
  { files, staleAnswer, report }: Plan,
  { workspace: { tasks }, actor }: ReplayContext,
): Promise<void> {
  const writes = Object.entries(files)
    .filter(([path, text]) => text !== task.files.get(path)?.toString())
    .map(([path, content]) => replacing(task.files, path, content));
  const moved = await tasks.update(task.id, {
    by: actor,
    expects: task.digest,
    state: to,
    files: writes,
    details: { staleAnswer },
    reason: `Moved to ${describePin(to)}`,
  });
  if (report?.digest === moved.digest) await tasks.saveReport(task.id, report);
}

const cut = (text: string): string =>
  text.length > MOST.columns ? `${text.slice(0, MOST.columns)}...` : text;
