import { TaskwrightError } from '#shared/errors.ts';
import { reviewedBy } from '#shared/queue.ts';
import type { Engine } from '../../engine.ts';
import { writeReviewFile } from '../../exchange/review-file.ts';
import { keepBlindTry } from '../../review/blind.ts';
import { attachBreak, judgeSteps } from '../../review/breaking.ts';
import { dossierOf } from '../../review/dossier.ts';
import { keepDraft, readDraft } from '../../review/draft.ts';
import { effectOfSolution } from '../../review/effect.ts';
import { readPolicy, writePolicy } from '../../review/policy.ts';
import { placeComments } from '../../review/since.ts';
import { submitReview } from '../../review/submit.ts';
import type { Sandbox } from '../../sandboxes/sandbox.ts';
import { quietJob } from '../../support/job.ts';
import { Demonstration } from '../../verifiers/demonstration.ts';
import { stateOf, type TaskFolder } from '../../workspace/task-folder.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';
import { announce } from './task.ts';

export const review = {
  policy: os.review.policy.handler(({ context }) => readPolicy(context.engine.workspace)),

  setPolicy: os.review.setPolicy.handler(async ({ input, context: { engine } }) => {
    await writePolicy(engine.workspace, input);
    engine.events.send({ type: 'tasks' });
  }),

  dossier: os.review.dossier.handler(({ input, context: { engine, actor } }) =>
    dossierOf(engine.workspace, engine.workspace.tasks.get(input.task), input.reviewer ?? actor.name),
  ),

  effect: os.review.effect.handler(
    job(async ({ task }, { engine: { workspace }, actor, job }) => {
      await using shown = await Demonstration.replay(workspace.tasks.get(task), { workspace, actor, job });
      return await effectOfSolution(shown);
    }),
  ),

  comments: os.review.comments.handler(({ input, context: { engine } }) =>
    placeComments(engine.workspace, engine.workspace.tasks.get(input.task)),
  ),

  sandbox: os.review.sandbox.handler(({ input, context: { engine } }) => {
    const { tasks, states } = engine.workspace;
    return engine.sandboxes.open(`review:${input.task}`, states.pin(stateOf(tasks.get(input.task))));
  }),

  judge: os.review.judge.handler(
    job(async (input, { engine, actor, job }) => {
      const { task, sandbox } = tryOf(engine, input);
      const python = await engine.interpreter.toRun(task.files, actor);
      return judgeSteps(task, sandbox.steps(input.answer), {
        workspace: engine.workspace,
        python,
        actor,
        job,
      });
    }),
  ),

  attachBreak: os.review.attachBreak.handler(
    job(async ({ note, answer, reviewer, ...input }, { engine, actor, job }) => {
      const { task, sandbox } = tryOf(engine, input);
      const python = await engine.interpreter.toRun(task.files, actor);
      const example = { calls: sandbox.steps(answer), note, by: reviewer ?? actor.name };
      return announce(
        engine,
        await attachBreak(task, example, { workspace: engine.workspace, python, actor, job }),
      );
    }),
  ),

  solveBlind: os.review.solveBlind.handler(
    job(async (input, { engine, actor, job }) => {
      const { task, sandbox } = tryOf(engine, input);
      const trial = await keepBlindTry(engine.workspace, task, {
        reviewer: input.reviewer ?? actor.name,
        sandbox,
        answer: (input.answer ?? sandbox.transcript.answer)?.trim() || undefined,
        python: await engine.interpreter.toRun(task.files, actor),
        signal: job.signal,
      });
      engine.events.send({ type: 'trials', task: task.id });
      return trial;
    }),
  ),

  draft: os.review.draft.handler(({ input, context: { engine, actor } }) =>
    readDraft(engine.workspace, input.task, actor.name),
  ),

  keepDraft: os.review.keepDraft.handler(({ input, context: { engine, actor } }) =>
    keepDraft(engine.workspace, input.task, actor.name, input.draft),
  ),

  submit: os.review.submit.handler(async ({ input, context: { engine, actor } }) => {
    await submitReview(engine.workspace, { ...input, reviewer: input.reviewer ?? actor.name });
    return announce(engine, engine.workspace.tasks.get(input.task));
  }),

  send: os.review.send.handler(async ({ input, context: { engine, actor } }) => {
    const { workspace } = engine;
    const reviewer = input.reviewer ?? actor.name;
    const tasks = input.task ? [input.task] : await tasksReviewedBy(engine, reviewer);
    const folders = tasks.map((id) => workspace.tasks.get(id));
    return { path: writeReviewFile(workspace, folders, reviewer, input.to), tasks };
  }),
};

async function tasksReviewedBy(engine: Engine, reviewer: string): Promise<string[]> {
  const { library } = engine;
  await engine.supervise((closing) => library.check(quietJob(closing)));
  const rows = reviewedBy(library.rows(), reviewer);
  if (rows.length > 0) return rows.map(({ id }) => id);
  throw new TaskwrightError(
    'not-found',
    `${reviewer} has reviewed no task as it is now. Approve one or request changes first.`,
  );
}

function tryOf(
  engine: Engine,
  input: { task: string; sandbox: string },
): { task: TaskFolder; sandbox: Sandbox } {
  const task = engine.workspace.tasks.get(input.task);
  const { sandbox, info } = engine.sandboxes.get(input.sandbox);
  if (info.state.digest === stateOf(task).digest) return { task, sandbox };
  throw new TaskwrightError('conflict', `"${task.id}" has moved to another state. Open its sandbox again.`);
}
