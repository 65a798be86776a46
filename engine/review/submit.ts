import { TaskwrightError } from '#shared/errors.ts';
import { latestBy } from '#shared/people.ts';
import { CHECKLIST, type Decision, type NewComment, type Review } from '#shared/review.ts';
import { newId } from '../trials/store.ts';
import { planRelease } from '../workspace/ownership.ts';
import { planReview } from '../workspace/reviews.ts';
import { storeFiles } from '../workspace/revisions.ts';
import { type TaskFolder, textOf } from '../workspace/task-folder.ts';
import { inTask } from '../workspace/task-writes.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { whyCannotApprove } from './standing.ts';

export interface Submission {
  task: string;
  reviewer: string;
  digest?: string;
  decision: Decision;
  note?: string;
  checked: string[];
  comments: NewComment[];
}

/** Decides under the lock, so that a review is about exactly what was checked. */
export function submitReview(workspace: Workspace, submission: Submission): Promise<void> {
  const { reviewer, decision, note, checked, comments } = submission;
  expectChecklistItems(checked);
  return workspace.journal.commit(() => {
    const task = workspace.tasks.get(submission.task);
    if ((submission.digest ?? task.digest) !== task.digest) {
      throw new TaskwrightError(
        'conflict',
        `"${task.id}" has changed since you read it. Look at what changed, then send the review again.`,
      );
    }
    const obstacle = decision === 'approve' && whyCannotApprove(workspace, task, reviewer);
    if (obstacle) throw new TaskwrightError('refused', `"${task.id}" cannot be approved. ${obstacle}`);
    const write = planReview({
      id: newId(),
      reviewer,
      at: timeAfter(latestBy(task.reviews, reviewer)),
      digest: task.digest,
      decision,
      note: note?.trim() || undefined,
      checked,
      comments: comments.map((comment) => ({ ...comment, quote: lineOf(task, comment) })),
      state: task.state,
      files: storeFiles(workspace, task.files),
    });
    return [...inTask(task.id, [write]), ...planRelease(workspace.root, task.id)];
  });
}

/** A reviewer's new review must be their latest, even if the last came from a clock that ran ahead. */
function timeAfter(earlier: Review | undefined): string {
  return new Date(Math.max(Date.now(), earlier ? Date.parse(earlier.at) + 1 : 0)).toISOString();
}

function expectChecklistItems(keys: string[]): void {
  const unknown = keys.find((key) => !Object.hasOwn(CHECKLIST, key));
  if (unknown === undefined) return;
  const known = Object.keys(CHECKLIST).join(', ');
  throw new TaskwrightError('bad-input', `The checklist has no item "${unknown}". It has: ${known}.`);
}

function lineOf(task: TaskFolder, { file, line }: NewComment): string {
  const lines = textOf(task.files, file)?.split('\n');
  const quote = lines?.[line - 1];
  if (quote !== undefined) return quote;
  const cause = lines ? `has no line ${line} in ${file}` : `has no file ${file}`;
  throw new TaskwrightError('bad-input', `"${task.id}" ${cause}. Comment on a line that is there.`);
}
