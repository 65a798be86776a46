/** For the operations that change what a draft is made from, and save the draft with it. */
import { VERIFIER_FILE } from '#shared/task.ts';
import type { Job } from '../../support/job.ts';
import { Demonstration } from '../../verifiers/demonstration.ts';
import { draftedScriptIn } from '../../verifiers/draft/draft.ts';
import type { TaskFiles } from '../../workspace/task-folder.ts';
import { replacing } from '../../workspace/task-writes.ts';
import type { CallContext } from '../implementer.ts';
import { announce } from './task.ts';

export type JobContext = CallContext & { job: Job };

export function replay(
  id: string,
  { engine: { workspace }, actor, job }: JobContext,
): Promise<Demonstration> {
  return Demonstration.replay(workspace.tasks.get(id), { workspace, actor, job });
}

/** A verifier that was never drafted stays as it is. */
export const takesDrafts = (files: TaskFiles): boolean =>
  !files.has(VERIFIER_FILE) || draftedScriptIn(files) !== undefined;

/** Refuses if one of the files has changed since the task was replayed. */
export async function saveFiles(
  { task }: Demonstration,
  texts: Record<string, string | null>,
  { engine, actor }: JobContext,
): Promise<void> {
  const files = Object.entries(texts).map(([path, content]) => replacing(task.files, path, content));
  announce(engine, await engine.workspace.tasks.update(task.id, { by: actor, files }));
}
