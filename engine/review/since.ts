import { diffArrays } from 'diff';
import { latestOfEach } from '#shared/people.ts';
import type { PlacedComment, Review } from '#shared/review.ts';
import { type PatchSize, patchOf, type ShownChange } from '../environments/show-changes.ts';
import { sha256 } from '../support/hash.ts';
import { byCodeUnit } from '../support/paths.ts';
import { plainText } from '../support/text.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';

const PATCH: PatchSize = { lines: 200, columns: 400, context: 2, edits: 2000 };

/** How the task differs from what a review was about. */
export function changesSince(workspace: Workspace, task: TaskFolder, review: Review): ShownChange[] {
  const names = [...new Set([...Object.keys(review.files), ...task.files.keys()])].sort(byCodeUnit);
  const files = names.flatMap((name): ShownChange[] => {
    const [then, now] = [review.files[name], task.files.get(name)];
    if (then === (now && sha256(now))) return [];
    const [before, after] = [then ? textSeen(workspace, then) : '', now ? plainText(now) : ''];
    const patch = before === undefined || after === undefined ? undefined : patchOf(before, after, PATCH);
    return [{ summary: `${!then ? 'added' : !now ? 'removed' : 'edited'} ${name}`, patch }];
  });
  if (review.state?.digest === task.state?.digest) return files;
  const [from, to] = [review.state, task.state].map((pin) =>
    pin ? `${pin.name}@${pin.version}` : 'no state',
  );
  return [{ summary: `moved from ${from} to ${to}` }, ...files];
}

/** The comments of each reviewer's latest review, at the lines where they apply now. */
export function placeComments(workspace: Workspace, task: TaskFolder): PlacedComment[] {
  return latestOfEach(task.reviews).flatMap(({ reviewer, at, comments, files }) =>
    comments.map((comment) => {
      const now = plainText(task.files.get(comment.file) ?? Buffer.alloc(0))?.split('\n') ?? [];
      const then = textSeen(workspace, files[comment.file])?.split('\n');
      const followed = then ? follow(comment.line, then, now) : comment.line;
      // A line that was moved far shows in a diff as removed and added.
      const isOnlyOnce = now.filter((text) => text === comment.quote).length === 1;
      const line =
        now[followed - 1] !== comment.quote && isOnlyOnce ? now.indexOf(comment.quote) + 1 : followed;
      const within = Math.max(1, Math.min(line, now.length));
      return { ...comment, reviewer, at, line: within, outdated: now[line - 1] !== comment.quote };
    }),
  );
}

/** Where a line has gone, or else the start of what took its place. */
function follow(line: number, then: string[], now: string[]): number {
  let [old, current] = [1, 1];
  for (const { added, removed, count } of diffArrays(then, now, { maxEditLength: PATCH.edits }) ?? []) {
    if (!added && line < old + count) return removed ? current : current + line - old;
    if (!added) old += count;
    if (!removed) current += count;
  }
  return line;
}

/** A review that came back as a file may name content that was never stored here. */
function textSeen({ objects }: Workspace, hash: string | undefined): string | undefined {
  return hash && objects.has(hash) ? plainText(objects.read(hash)) : undefined;
}
