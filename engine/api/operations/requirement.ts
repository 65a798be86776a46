import type { Requirement } from '#shared/requirement.ts';
import type { Task } from '#shared/task.ts';
import { coverageOf, knownChecks } from '../../requirements/coverage.ts';
import { link, merge, setKind, split } from '../../requirements/edits.ts';
import { pinsWrite } from '../../requirements/plan-pins.ts';
import { readVerifier } from '../../requirements/verifier-source.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import { type CallContext, os } from '../implementer.ts';
import { announce } from './task.ts';

export const requirement = {
  list: os.requirement.list.handler(async ({ input, context }) => {
    const task = context.engine.workspace.tasks.get(input.task);
    const source = await readVerifier(task);
    return coverageOf(task, source, input.checks ?? knownChecks(task, source));
  }),

  setKind: os.requirement.setKind.handler(({ input: { task, id, kind }, context }) =>
    edit(task, context, (folder) => setKind(folder, id, kind)),
  ),

  split: os.requirement.split.handler(({ input: { task, id, at }, context }) =>
    edit(task, context, (folder) => split(folder, id, at)),
  ),

  merge: os.requirement.merge.handler(({ input: { task, id }, context }) =>
    edit(task, context, (folder) => merge(folder, id)),
  ),

  link: os.requirement.link.handler(({ input: { task, id, check, linked }, context }) =>
    edit(task, context, (folder) => link(folder, id, check, linked)),
  ),
};

async function edit(
  id: string,
  { engine, actor }: CallContext,
  change: (task: TaskFolder) => Requirement[],
): Promise<Task> {
  const task = engine.workspace.tasks.get(id);
  const files = [pinsWrite(change(task), task.files)];
  return announce(engine, await engine.workspace.tasks.update(id, { by: actor, files }));
}
