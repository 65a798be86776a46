import { type Call, type CallStep, isCallStep, type Step, stepsOf } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { referencesTo } from '#shared/references.ts';
import { SOLUTION_FILE, type Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { flush } from '../editor/unsaved.ts';
import { expectSaved } from '../sandbox/drafts.ts';
import { changeTask, useTasks } from '../tasks/store.ts';
import { offerUndo } from '../ui/undo.tsx';

/** Less indented than any line of an argument's text. */
const COMMENT = /^ {0,3}#/m;

/** A solution's calls, apart from its final answer. */
export interface Solution {
  steps: CallStep[];
  answer: string | undefined;
}

export function solutionOf(all: readonly Step[] = []): Solution {
  const last = all.at(-1);
  return { steps: all.filter(isCallStep), answer: last && !isCallStep(last) ? last.answer : undefined };
}

export const isUnreadable = (task: Task): boolean => SOLUTION_FILE in task.files && !task.solution;

export const fingerprint = ({ tool, arguments: args }: CallStep): string => JSON.stringify([tool, args]);

/** The sandbox's calls that the solution lacks. */
export function unrecorded(calls: readonly Call[], { steps }: Solution): CallStep[] {
  const left = new Map<string, number>();
  for (const key of steps.map(fingerprint)) left.set(key, (left.get(key) ?? 0) + 1);
  return stepsOf(calls).filter((step) => {
    const key = fingerprint(step);
    const times = left.get(key) ?? 0;
    left.set(key, times - 1);
    return times <= 0;
  });
}

/**
 * Changes the solution as the window last showed it, and names that file's hash, so an edit that has
 * not reached the window is a conflict. With `undoable`, says that and offers to put the file back.
 */
export async function changeSolution(
  task: Task,
  change: (now: Solution) => Partial<Solution>,
  { undoable, reason }: { undoable?: string; reason?: string } = {},
): Promise<void> {
  await flush(task.id);
  let before = task;
  const after = await changeTask(() => {
    const { open } = useTasks.getState();
    before = open?.id === task.id ? open : task;
    const now = solutionOf(before.solution);
    const { steps, answer } = { ...now, ...change(now) };
    const file = before.files[SOLUTION_FILE];
    return api.task.update({
      id: task.id,
      // The file is written anew, so a revision keeps any comments that were typed into it.
      reason: reason ?? (COMMENT.test(file?.text ?? '') ? 'Edited the solution' : undefined),
      solution: { steps: answer ? [...steps, { answer }] : steps, replaces: file?.hash ?? null },
    });
  });
  const text = before.files[SOLUTION_FILE]?.text;
  if (!undoable || !text) return;
  const files = [{ name: SOLUTION_FILE, text, replaces: after.files[SOLUTION_FILE]?.hash }];
  offerUndo(undoable, () => changeTask(() => api.task.update({ id: task.id, files })));
}

/** What it replaces is kept as a revision. */
export function replaceSolution(task: Task, next: Partial<Solution>, reason: string): Promise<void> {
  const undoable = `The solution is now ${count(next.steps?.length ?? 0, 'step')}.`;
  return changeSolution(task, () => next, SOLUTION_FILE in task.files ? { undoable, reason } : {});
}

export async function record(task: Task, calls: readonly Call[], how: 'replace' | 'append'): Promise<void> {
  expectSaved();
  const { answer } = solutionOf(task.solution);
  if (how === 'replace')
    return replaceSolution(task, { steps: stepsOf(calls, { answer }) }, 'Recorded the solution');
  return changeSolution(task, (now) => ({ steps: [...now.steps, ...unrecorded(calls, now)] }));
}

/** Refuses to touch a step that is no longer the one that the expert was looking at. */
export function expectStep({ steps }: Solution, index: number, step: CallStep): void {
  if (JSON.stringify(steps[index]) === JSON.stringify(step)) return;
  throw new TaskwrightError('conflict', `Step ${index + 1} has changed meanwhile. Look at it again first.`);
}

/** Keeps the references to a step's result when it gets another name. Refuses to leave them with none. */
export function followName(solution: Solution, was: string | undefined, now?: string): Solution {
  if (!was || was === now) return solution;
  const { steps, answer } = solution;
  if (now && steps.filter(({ name }) => name === now).length > 1)
    throw new TaskwrightError('refused', `Another step is named ${now}. Choose another name.`);
  const follow = (text: string, refusal: string): string => {
    if (!now && referencesTo(was).test(text)) throw new TaskwrightError('refused', refusal);
    return text.replace(referencesTo(was), `{{${now}`);
  };
  return {
    steps: steps.map((step, index) => {
      const refusal = `Step ${index + 1}, ${step.tool}, uses the result of ${was}. Change or delete that step first.`;
      return { ...step, arguments: JSON.parse(follow(JSON.stringify(step.arguments), refusal)) };
    }),
    answer: answer && follow(answer, `The final answer uses the result of ${was}. Change it first.`),
  };
}

export function deleteStep(task: Task, index: number, step: CallStep): Promise<void> {
  const without = (now: Solution): Partial<Solution> => {
    expectStep(now, index, step);
    followName(now, step.name);
    return { steps: now.steps.toSpliced(index, 1) };
  };
  return changeSolution(task, without, { undoable: `Deleted step ${index + 1}, ${step.tool}.` });
}

export function moveStep(task: Task, from: number, to: number): Promise<void> {
  return changeSolution(task, ({ steps }) => ({
    steps: steps.toSpliced(from, 1).toSpliced(to, 0, ...steps.slice(from, from + 1)),
  }));
}
