import { Proposals } from '../../agents/proposals.ts';
import { refit } from '../../agents/refit.ts';
import { quietJob } from '../../support/job.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';
import { announce } from './task.ts';

export const proposal = {
  list: os.proposal.list.handler(({ input, context }) =>
    new Proposals(context.engine.workspace, input.task).list(),
  ),

  refit: os.proposal.refit.handler(
    job(({ task, asIf }, { engine: { workspace }, actor, job }) =>
      refit(workspace.tasks.get(task), asIf, { workspace, actor, job }),
    ),
  ),

  create: os.proposal.create.handler(
    async ({ input: { task, ...offer }, context: { engine, actor }, signal }) => {
      const { workspace, interpreter } = engine;
      const created = await engine.supervise((closing) => {
        const job = quietJob(AbortSignal.any([closing, ...(signal ? [signal] : [])]));
        return new Proposals(workspace, task).create(offer, { workspace, interpreter, actor, job });
      });
      engine.events.send({ type: 'proposals', task });
      return created;
    },
  ),

  accept: os.proposal.accept.handler(async ({ input: { task, id, edits }, context: { engine, actor } }) => {
    const changed = await new Proposals(engine.workspace, task).accept(id, edits, actor);
    engine.events.send({ type: 'proposals', task });
    return announce(engine, changed);
  }),

  reject: os.proposal.reject.handler(async ({ input: { task, id }, context: { engine } }) => {
    new Proposals(engine.workspace, task).reject(id);
    await engine.workspace.tasks.release(task);
    engine.events.send({ type: 'proposals', task });
  }),
};
