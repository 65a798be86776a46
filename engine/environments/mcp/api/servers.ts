import type { Actor } from '#shared/actor.ts';
import type { Setup } from '#shared/servers.ts';
import type { CapturedState, StateRef } from '#shared/state.ts';
import { os } from '../../../api/implementer.ts';
import { job } from '../../../api/job.ts';
import type { Engine } from '../../../engine.ts';
import type { Job } from '../../../support/job.ts';
import { appOf, snapshotOf } from '../app.ts';
import { introduce } from '../live/introduce.ts';
import { viewOf, withMarks, withoutServer, withServers } from '../live/manage.ts';

export const servers = {
  show: os.servers.show.handler(async ({ input: { at }, context: { engine } }) => {
    const { states, user } = engine.workspace;
    const state = 'state' in at ? states.pin(at.state) : engine.sandboxes.get(at.sandbox).info.state;
    const { servers, types } = appOf(states.snapshot(state)).setup;
    const views = servers.map((server) =>
      viewOf(server, user, async (name) => (await engine.secrets.get(name)).source),
    );
    return { state, types, servers: await Promise.all(views) };
  }),

  add: os.servers.add.handler(
    job(async ({ state, from }, context) => {
      const { workspace } = context.engine;
      const notes: string[] = [];
      const saved = await change(state, 'with more servers', context, async (setup) => {
        const added = await introduce(from, workspace, context.job);
        notes.push(...added.notes);
        return withServers(setup, added.servers, workspace.user);
      });
      return { ...saved, notes };
    }),
  ),

  remove: os.servers.remove.handler(
    job(({ state, server }, context) =>
      change(state, `without ${server}`, context, (setup) => withoutServer(setup, server)),
    ),
  ),

  markReadOnly: os.servers.markReadOnly.handler(
    job(({ state, server, tools }, context) =>
      change(state, `with the read-only tools of ${server} marked`, context, (setup) =>
        withMarks(setup, server, tools, context.engine.user),
      ),
    ),
  ),

  setSecret: os.servers.setSecret.handler(async ({ input, context: { engine } }) => {
    await engine.secrets.set(input.name, input.value);
    engine.events.send({ type: 'settings' });
  }),
};

async function change(
  ref: StateRef,
  how: string,
  { engine, actor, job }: { engine: Engine; actor: Actor; job: Job },
  edit: (setup: Setup) => Setup | Promise<Setup>,
): Promise<CapturedState> {
  const { states, scratch, objects } = engine.workspace;
  const pin = states.pin(ref);
  const app = appOf(states.snapshot(pin));
  using staging = scratch.temporary('capture');
  const snapshot = snapshotOf({ ...app, setup: await edit(app.setup) }, objects.layer(staging.path));
  const provenance = { source: `${pin.name}@${pin.version}, ${how}`, capturedBy: actor.name };
  const { state, unchanged } = await states.add(pin.name, snapshot, provenance, job);
  engine.events.send({ type: 'states' });
  return { ...state, unchanged, notes: [] };
}
