import { isCallStep, type Step } from '#shared/calls.ts';
import { leavesOf, type ReferenceRun } from '#shared/plan.ts';
import { referencesTo } from '#shared/references.ts';
import { escapePattern } from '../support/patterns.ts';
import type { ReplayContext } from '../verifiers/demonstration.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import { referenceNow } from './reference.ts';

/**
 * Steps whose answer refers to the reference's results, wherever it now states one of them. An example that
 * kept today's values would be wrong tomorrow.
 */
export function withoutLiveValues(steps: readonly Step[], { values = {} }: ReferenceRun): Step[] {
  const leaves = Object.entries(values).flatMap(([path, value]) => leavesOf(path, value));
  const texts = [...new Set(leaves.map(({ text }) => text))].sort((a, b) => b.length - a.length);
  if (texts.length === 0) return [...steps];
  const escaped = texts.map(escapePattern).join('|');
  const stated = new RegExp(`(?<![\\p{L}\\p{N}]|\\d[.,:])(?:${escaped})(?![\\p{L}\\p{N}]|[.,:]\\d)`, 'gu');
  // Fields that happen to be equal take their turns.
  const referTo = (text: string): string => {
    const [first, second] = leaves.filter((leaf) => leaf.text === text);
    if (first && second) leaves.splice(leaves.indexOf(first), 1);
    return `{{${first?.path}}}`;
  };
  // With no names, a step of its own cannot be taken for one of the reference's.
  const referred = JSON.stringify(steps.filter(isCallStep).map((step) => step.arguments));
  const unnamed = ({ name, ...step }: Extract<Step, { tool: string }>): Step =>
    name && referencesTo(name).test(referred) ? { ...step, name } : step;
  return steps.map((step) =>
    isCallStep(step) ? unnamed(step) : { answer: step.answer.replace(stated, referTo) },
  );
}

/** Steps that were just made by hand, fit to keep as an example of the task. */
export async function lasting(
  task: TaskFolder,
  steps: Step[],
  { workspace, job }: ReplayContext,
): Promise<Step[]> {
  const run = await referenceNow(task, workspace, job.signal);
  return run ? withoutLiveValues(steps, run) : steps;
}
