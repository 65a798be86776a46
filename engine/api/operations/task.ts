import type { InferContractRouterInputs } from '@orpc/contract';
import type { contract } from '#shared/api/contract.ts';
import { SOLUTION_FILE, type Task, type TaskFile } from '#shared/task.ts';
import type { Engine } from '../../engine.ts';
import { staleAnswerOn } from '../../maintenance/move/stale.ts';
import { statusOf } from '../../review/standing.ts';
import { sha256 } from '../../support/hash.ts';
import { quietJob } from '../../support/job.ts';
import { plainText } from '../../support/text.ts';
import { formatCalls } from '../../workspace/call-files.ts';
import type { Write } from '../../workspace/journal.ts';
import { readRevisions } from '../../workspace/revisions.ts';
import type { TaskChange } from '../../workspace/task-change.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import { type CallContext, os } from '../implementer.ts';

const MAX_EDITABLE_BYTES = 5_000_000;

type Contents = InferContractRouterInputs<typeof contract>['task']['update'];

export const task = {
  list: os.task.list.handler(async ({ input, context: { engine } }) => {
    const { library } = engine;
    await engine.supervise((closing) => library.check(quietJob(closing)));
    return { tasks: library.summaries(input) };
  }),

  show: os.task.show.handler(({ input, context: { engine } }) =>
    present(engine, engine.workspace.tasks.get(input.id)),
  ),

  create: os.task.create.handler(async ({ input, context }) =>
    announce(context.engine, await context.engine.workspace.tasks.create(input.id, changeOf(input, context))),
  ),

  update: os.task.update.handler(async ({ input, context }) => {
    const { tasks, states } = context.engine.workspace;
    const change = changeOf(input, context);
    const staleAnswer = change.state && staleAnswerOn(states, tasks.get(input.id), change.state);
    const details = { ...change.details, staleAnswer };
    return announce(context.engine, await tasks.update(input.id, { ...change, details }));
  }),

  untrusted: os.task.untrusted.handler(({ input, context: { engine } }) =>
    engine.interpreter.untrusted(engine.workspace.tasks.get(input.id).files),
  ),

  trust: os.task.trust.handler(({ input, context: { engine } }) =>
    engine.interpreter.trust.confirm(engine.workspace.tasks.get(input.id).files),
  ),

  revisions: os.task.revisions.handler(({ input, context }) =>
    readRevisions(context.engine.workspace.tasks.get(input.id).path),
  ),

  restore: os.task.restore.handler(async ({ input, context: { engine, actor } }) =>
    announce(
      engine,
      await engine.workspace.tasks.restore(input.id, input.revision, input.scope, { by: actor }),
    ),
  ),
};

function changeOf(
  { state, details, files = [], solution, reason }: Contents,
  { engine, actor }: CallContext,
): TaskChange {
  const writes = files.map(({ name, text, replaces }): Write => ({ path: name, content: text, replaces }));
  if (solution)
    writes.push({ path: SOLUTION_FILE, content: formatCalls(solution.steps), replaces: solution.replaces });
  return { by: actor, state: state && engine.workspace.states.pin(state), details, files: writes, reason };
}

/** Tells the window that a task has changed, and returns it as the API shows it. */
export function announce(engine: Engine, folder: TaskFolder): Task {
  engine.events.send({ type: 'task', id: folder.id });
  return present(engine, folder);
}

function present({ workspace }: Engine, folder: TaskFolder): Task {
  const files = Array.from(folder.files, ([name, bytes]) => [name, presentFile(bytes)]);
  return { ...folder, status: statusOf(workspace, folder), files: Object.fromEntries(files) };
}

function presentFile(bytes: Buffer): TaskFile {
  const text = bytes.length <= MAX_EDITABLE_BYTES ? plainText(bytes) : undefined;
  return { hash: sha256(bytes), size: bytes.length, text: text ?? null };
}
