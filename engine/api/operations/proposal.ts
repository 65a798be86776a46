import { Proposals } from '../../agents/proposals.ts';
import { os } from '../implementer.ts';
import { announce } from './task.ts';

export const proposal = {
  list: os.proposal.list.handler(({ input, context }) =>
    new Proposals(context.engine.workspace, input.task).list(),
  ),

  create: os.proposal.create.handler(({ input: { task, ...change }, context: { engine, actor } }) => {
    const created = new Proposals(engine.workspace, task).create({ ...change, by: actor });
    engine.events.send({ type: 'proposals', task });
    return created;
  }),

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
