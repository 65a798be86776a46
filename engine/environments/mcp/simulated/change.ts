import type { Actor } from '#shared/actor.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { handlerFile, type Setup, type StateServer } from '#shared/servers.ts';
import { COMMON, type HandlerChange, START } from '#shared/simulating.ts';
import type { StatePin, StateRef } from '#shared/state.ts';
import { sha256 } from '../../../support/hash.ts';
import { quietJob } from '../../../support/job.ts';
import type { Trust } from '../../../verifiers/trust.ts';
import type { Workspace } from '../../../workspace/workspace.ts';
import { appOf, snapshotOf } from '../app.ts';
import { checkTypes } from '../entity-types.ts';

const filesOf = ({ name, tools }: Pick<StateServer, 'name' | 'tools'>): string[] =>
  [COMMON, START, ...tools.map((tool) => tool.name)].map((each) => handlerFile(name, each));

/** Refuses a file that no tool would run, and types that make no tree. An empty handler is none. */
export function withChange(setup: Setup, { handlers: given, types = setup.types }: HandlerChange): Setup {
  const known = setup.servers.flatMap(filesOf);
  const stray = Object.keys(given).find((name) => !known.includes(name));
  if (stray)
    throw new TaskwrightError(
      'bad-input',
      `${stray} is no tool's handler. The files are: ${known.join(', ')}.`,
    );
  checkTypes(types);
  const handlers = Object.fromEntries(
    Object.entries({ ...setup.handlers, ...given }).filter(([, source]) => source.trim()),
  );
  const servers = setup.servers.map((server) => {
    const isHandled = server.tools.some((tool) => handlerFile(server.name, tool.name) in handlers);
    const isChanged = filesOf(server).some((name) => name in given);
    return isChanged ? { ...server, simulated: isHandled || !server.config } : server;
  });
  return { ...setup, servers, handlers, types };
}

/** What a person writes or accepts is theirs, unless it is an edit of someone else's code. */
export function noteOwn(trust: Trust, before: Setup, { handlers }: HandlerChange): void {
  trust.noteWrites(
    Object.entries(handlers).map(([path, content]) => {
      const old = before.handlers[path];
      return { path, content, replaces: old && sha256(old) };
    }),
  );
}

/** As the state's next version. It is not stopped half way, since what it keeps may not come again. */
export async function saveSetup(
  from: StateRef,
  what: string,
  { workspace, actor }: { workspace: Workspace; actor: Actor },
  change: (setup: Setup) => Setup,
): Promise<StatePin> {
  const { states, objects, scratch } = workspace;
  const { name, version } = states.pin(from);
  const app = appOf(states.snapshot({ name, version }));
  using staging = scratch.temporary('setup');
  const snapshot = snapshotOf({ ...app, setup: change(app.setup) }, objects.layer(staging.path));
  const provenance = { source: `state:${name}@${version}, with ${what}`, capturedBy: actor.name };
  return states.pin((await states.add(name, snapshot, provenance, quietJob())).state);
}
