import { TaskwrightError } from '#shared/errors.ts';
import { type Task, WAIVERS_FILE } from '#shared/task.ts';
import { type FaultRef, isSameFault, type Waiver } from '#shared/waiver.ts';
import { toYaml } from '../../support/yaml.ts';
import { fingerprintOf } from '../../validation/waive.ts';
import { type TaskFolder, textOf } from '../../workspace/task-folder.ts';
import { replacing } from '../../workspace/task-writes.ts';
import { parseWaivers } from '../../workspace/waivers.ts';
import { type CallContext, os } from '../implementer.ts';
import { announce } from './task.ts';

export const waiver = {
  add: os.waiver.add.handler(({ input: { task: id, fault: ref, reason }, context }) => {
    const task = context.engine.workspace.tasks.get(id);
    const fault = task.report?.gates
      .flatMap(({ name, faults }) => faults.map((each) => ({ ...each, gate: name })))
      .find((each) => isSameFault(each, ref));
    if (!fault)
      throw new TaskwrightError('not-found', `The latest report has no ${describe(ref)}. Validate the task.`);
    if (fault.kind === 'failure') {
      throw new TaskwrightError(
        'bad-input',
        `Only survivors and warnings can be waived. Mend this: ${fault.message}`,
      );
    }
    const at = new Date().toISOString().slice(0, 10);
    return replace(
      task,
      ref,
      [{ ...ref, reason, by: context.actor.name, at, evidence: fingerprintOf(fault) }],
      context,
    );
  }),

  remove: os.waiver.remove.handler(({ input: { task: id, fault: ref }, context }) => {
    const task = context.engine.workspace.tasks.get(id);
    if (!task.waivers.some((each) => isSameFault(each, ref))) {
      throw new TaskwrightError('not-found', `The task has no waiver for ${describe(ref)}.`);
    }
    return replace(task, ref, [], context);
  }),
};

const describe = ({ gate, cause, place }: FaultRef): string => `"${cause}" at "${place}" in ${gate}`;

async function replace(
  task: TaskFolder,
  ref: FaultRef,
  added: Waiver[],
  { engine, actor }: CallContext,
): Promise<Task> {
  // Read again, so that a file which cannot be read is refused and not replaced.
  const waivers = [
    ...parseWaivers(textOf(task.files, WAIVERS_FILE)).filter((each) => !isSameFault(each, ref)),
    ...added,
  ];
  const write = replacing(task.files, WAIVERS_FILE, waivers.length > 0 ? toYaml(waivers) : null);
  return announce(engine, await engine.workspace.tasks.update(task.id, { by: actor, files: [write] }));
}
