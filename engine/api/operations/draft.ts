import { TaskwrightError } from '#shared/errors.ts';
import type { ProposedFile } from '#shared/proposal.ts';
import { REQUIREMENTS_FILE, WAIVERS_FILE } from '#shared/task.ts';
import { Proposals } from '../../agents/proposals.ts';
import { parsePins } from '../../requirements/pins.ts';
import { localPath } from '../../workspace/local-files.ts';
import { expectOwn, isOwn } from '../../workspace/ownership.ts';
import { removeFolder } from '../../workspace/scratch.ts';
import { os } from '../implementer.ts';
import { announce } from './task.ts';

export const draft = {
  create: os.draft.create.handler(async ({ input: { task, state, details }, context: { engine, actor } }) => {
    const { tasks, states } = engine.workspace;
    const change = { by: actor, own: actor.kind === 'agent', state: states.pin(state), details };
    return announce(engine, await tasks.create(task, change));
  }),

  isOwn: os.draft.isOwn.handler(({ input, context: { engine, actor } }) =>
    isOwn(engine.workspace.root, engine.workspace.tasks.get(input.task), actor),
  ),

  apply: os.draft.apply.handler(async ({ input: { task, proposal: id }, context: { engine, actor } }) => {
    const { workspace } = engine;
    expectOwn(workspace.root, workspace.tasks.get(task), actor);
    const proposals = new Proposals(workspace, task);
    const proposal = proposals.list().find((candidate) => candidate.id === id);
    if (proposal && (proposal.by.kind !== actor.kind || proposal.by.name !== actor.name))
      throw new TaskwrightError(
        'forbidden',
        `Proposal ${id} is not yours, so only the expert can accept it.`,
      );
    const reserved = proposal?.files.find(dismissesFaults);
    if (reserved) {
      throw new TaskwrightError(
        'forbidden',
        `Only a person may change ${reserved.name}, so proposal ${id} waits for the expert. Mend the fault instead.`,
      );
    }
    const changed = await proposals.accept(id, [], actor);
    engine.events.send({ type: 'proposals', task });
    return announce(engine, changed);
  }),

  describe: os.draft.describe.handler(async ({ input: { task, details }, context: { engine, actor } }) =>
    announce(engine, await engine.workspace.tasks.update(task, { by: actor, own: true, details })),
  ),

  restore: os.draft.restore.handler(async ({ input: { task, revision }, context: { engine, actor } }) =>
    announce(
      engine,
      await engine.workspace.tasks.restore(task, revision, 'everything', { by: actor, own: true }),
    ),
  ),

  discard: os.draft.discard.handler(async ({ input: { task }, context: { engine, actor } }) => {
    await engine.workspace.tasks.discard(task, actor);
    removeFolder(localPath(engine.workspace.scratch, task));
    engine.events.send({ type: 'task', id: task });
  }),
};

/** Calling a requirement guidance, or linking a check to it, dismisses a fault as surely as a waiver does. */
function dismissesFaults({ name, text }: ProposedFile): boolean {
  // Some disks ignore case.
  const file = name.toLowerCase();
  if (file !== REQUIREMENTS_FILE) return file === WAIVERS_FILE;
  return parsePins(text ?? '').requirements.some(({ kind, span, linked }) => kind || span || linked);
}
