import { TaskwrightError } from '#shared/errors.ts';
import { BEHAVIOURS_FILE, VERIFIER_FILE } from '#shared/task.ts';
import {
  recordedIn,
  tryBehaviour,
  withBehaviour,
  withoutBehaviour,
} from '../../environments/shapes/tables/draft/behaviour/edit.ts';
import { formatBehaviours, type Recorded } from '../../environments/shapes/tables/draft/behaviour/file.ts';
import { listBehaviours } from '../../environments/shapes/tables/draft/behaviour/present.ts';
import { attempt } from '../../environments/shapes/tables/draft/behaviour/trial.ts';
import type { Demonstration } from '../../verifiers/demonstration.ts';
import { draftWithWarnings } from '../../verifiers/draft/draft.ts';
import { withWrites } from '../../workspace/task-change.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';
import { type JobContext, replay, saveFiles, takesDrafts } from './redraft.ts';

export const behaviour = {
  list: os.behaviour.list.handler(
    job(async ({ task }, context) => {
      await using shown = await replay(task, context);
      return await listBehaviours(shown, recordedIn(shown));
    }),
  ),

  try: os.behaviour.try.handler(
    job(async (input, context) => {
      await using shown = await replay(input.task, context);
      recordedIn(shown);
      return await tryBehaviour(shown, input.behaviour);
    }),
  ),

  add: os.behaviour.add.handler(
    job(async (input, context) => {
      await using shown = await replay(input.task, context);
      return await save(shown, await withBehaviour(shown, input.behaviour, input.replaces), context);
    }),
  ),

  remove: os.behaviour.remove.handler(
    job(async ({ task, id }, context) => {
      await using shown = await replay(task, context);
      return await save(shown, await withoutBehaviour(shown, id), context);
    }),
  ),

  restore: os.behaviour.restore.handler(
    job(async ({ task }, context) => {
      await using shown = await replay(task, context);
      return await save(shown, { ...recordedIn(shown), dismissed: [] }, context);
    }),
  ),
};

/** A draft that fails does not stop the change, or of two broken behaviours neither could be mended. */
async function save(
  shown: Demonstration,
  recorded: Recorded,
  context: JobContext,
): Promise<{ redrafted: boolean; warnings: string[] }> {
  const content = formatBehaviours(recorded);
  const files = withWrites(shown.task.files, [{ path: BEHAVIOURS_FILE, content }]);
  const draft = takesDrafts(files)
    ? await attempt(() => draftWithWarnings(shown, files))
    : new TaskwrightError('bad-input', 'Only drafted checks follow behaviours.');
  const redrafted = !(draft instanceof TaskwrightError);
  await saveFiles(shown, { ...(redrafted && draft.files), [BEHAVIOURS_FILE]: content }, context);
  return {
    redrafted,
    warnings: redrafted ? draft.warnings : [`${VERIFIER_FILE} did not change. ${draft.message}`],
  };
}
