import { TaskwrightError } from '#shared/errors.ts';
import { isPlan } from '#shared/plan.ts';
import { CHECKPOINTS_FILE, JUDGE_FILE, type Task } from '#shared/task.ts';
import { knownChecks } from '../../requirements/coverage.ts';
import { readVerifier } from '../../requirements/verifier-source.ts';
import { toYaml } from '../../support/yaml.ts';
import { reweigh, weightsOf } from '../../verifiers/checkpoints.ts';
import { addedChecksIn } from '../../verifiers/draft/addition.ts';
import { checkpointsIn } from '../../workspace/grading-files.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import { replacing } from '../../workspace/task-writes.ts';
import { type CallContext, os } from '../implementer.ts';
import { announce } from './task.ts';

export const grading = {
  weights: os.grading.weights.handler(async ({ input, context }) => {
    const task = context.engine.workspace.tasks.get(input.task);
    return weightsOf(await checksOf(task), checkpointsIn(task.files) ?? {});
  }),

  weigh: os.grading.weigh.handler(async ({ input: { task: id, weights }, context }) => {
    const task = context.engine.workspace.tasks.get(id);
    const all = weights && reweigh(await checksOf(task), checkpointsIn(task.files) ?? {}, weights);
    return save(task, CHECKPOINTS_FILE, all, context);
  }),

  judge: os.grading.judge.handler(({ input: { task: id, judge }, context }) => {
    const task = context.engine.workspace.tasks.get(id);
    if (judge && !isPlan(task.solution)) {
      throw new TaskwrightError(
        'bad-input',
        `The solution of "${id}" is no execution plan, so a judge would have no reference to compare with.`,
      );
    }
    return save(task, JUDGE_FILE, judge && { ...judge, guidance: judge.guidance || undefined }, context);
  }),
};

/** A verifier that does not declare its checks is known by its last report, which a new weight makes stale. */
async function checksOf(task: TaskFolder): Promise<string[]> {
  if (task.judge)
    throw new TaskwrightError('bad-input', `A model judges "${task.id}", so it has no checks to weigh.`);
  const source = await readVerifier(task);
  const reported = source.declaredChecks().length > 0 ? [] : (task.report?.checks ?? []);
  return [...new Set([...knownChecks(task, source), ...reported, ...addedChecksIn(task.files)])];
}

async function save(
  { id, files }: TaskFolder,
  name: string,
  value: object | null,
  { engine, actor }: CallContext,
): Promise<Task> {
  const write = replacing(files, name, value && toYaml(value));
  return announce(engine, await engine.workspace.tasks.update(id, { by: actor, files: [write] }));
}
