import { slugify } from '#shared/names.ts';
import { ReviewDraft } from '#shared/review.ts';
import { localPath, readLocal, writeLocal } from '../workspace/local-files.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Beside the task's chat: out of git, and with the task into the trash. */
const pathOf = ({ scratch, tasks }: Workspace, task: string, reviewer: string): string =>
  localPath(scratch, tasks.get(task).id, `review-${slugify(reviewer)}.json`);

export const readDraft = (workspace: Workspace, task: string, reviewer: string): ReviewDraft | undefined =>
  readLocal(pathOf(workspace, task, reviewer), ReviewDraft);

export const keepDraft = (workspace: Workspace, task: string, reviewer: string, draft: ReviewDraft): void =>
  writeLocal(workspace.scratch, pathOf(workspace, task, reviewer), draft);
