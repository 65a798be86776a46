import type { StatePin, StateRef } from '#shared/state.ts';
import type { Engine } from '../../engine.ts';
import { Notebook } from '../../profiles/notebook.ts';
import { profileOf } from '../../profiles/profiles.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

export const profile = {
  show: os.profile.show.handler(
    job(({ state }, { engine, actor, job }) =>
      profileOf(engine.workspace, state, { keep: actor.kind === 'person' }, job),
    ),
  ),
};

export const note = {
  list: os.note.list.handler(({ input, context }) =>
    new Notebook(context.engine.workspace, input.state).list(),
  ),

  add: os.note.add.handler(({ input, context: { engine, actor } }) =>
    change(engine, input.state, (notebook) => notebook.add(input.notes, actor)),
  ),

  edit: os.note.edit.handler(({ input, context: { engine, actor } }) =>
    change(engine, input.state, (notebook) => notebook.edit(input.id, input.replaces, input.note, actor)),
  ),

  remove: os.note.remove.handler(({ input, context: { engine, actor } }) =>
    change(engine, input.state, (notebook) => notebook.remove(input.ids, actor)),
  ),
};

async function change<T>(
  engine: Engine,
  state: StateRef | StatePin,
  work: (notebook: Notebook) => Promise<T>,
): Promise<T> {
  const result = await work(new Notebook(engine.workspace, state));
  engine.events.send({ type: 'states' });
  return result;
}
