import { count } from './format.ts';
import { isSamePerson } from './people.ts';
import type { Task } from './task.ts';

/** The wrong examples that reviewers attached. A valid task's verifier has been proven to reject them. */
export function breaksOf({ status, examples }: Task, reviewer?: string): Task['examples'] {
  if (status !== 'draft') return [];
  return examples.filter(({ label, by }) => label === 'wrong' && by && isSamePerson(by, reviewer ?? by));
}

/** No gate has run since. It is the author's turn, so to validate is not the reviewer's next step. */
export const isJustBroken = (task: Task, reviewer: string): boolean =>
  !!task.report && task.report.digest !== task.digest && breaksOf(task, reviewer).length > 0;

/** What a review page says first, because it would be missed further down. */
export function cautionsOf(task: Task): string[] {
  const { waivers } = task;
  return [
    ...breaksOf(task).map(
      ({ by, note, name }) => `${by} found a wrong result that the verifier must reject: "${note ?? name}".`,
    ),
    ...(waivers.length > 0
      ? [`It has ${count(waivers.length, 'waiver')} of what the gates found. See Waivers, below.`]
      : []),
  ];
}
