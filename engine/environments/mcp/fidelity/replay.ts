import { TaskwrightError } from '#shared/errors.ts';
import { handlerFile, type Recording, type Setup, USER } from '#shared/servers.ts';
import { type Mismatch, START } from '#shared/simulating.ts';
import { groupBy } from '../../../support/collections.ts';
import type { Job } from '../../../support/job.ts';
import type { Host } from '../../environment.ts';
import type { App } from '../app.ts';
import { type ContextTree, recordsOf } from '../context-tree.ts';
import { Simulation } from '../simulated/simulation.ts';
import { Counterparts } from './counterparts.ts';

export interface Replayed {
  recording: Recording;
  mismatch?: Mismatch;
}

/** Runs each session through the handlers in its order, from the state that it met. */
export async function replay(
  app: App,
  recordings: readonly Recording[],
  host: Host,
  job: Job,
): Promise<Replayed[]> {
  const { setup } = app;
  // Whatever keeps Python from running is no handler's fault.
  await host.user.python(
    new Map(Object.entries(setup.handlers).map(([name, code]) => [name, Buffer.from(code)])),
  );
  await using simulation = new Simulation(app, host);
  const servers = new Map(setup.servers.map((server) => [server.name, simulation.serverFor(server)]));
  const replayed: Replayed[] = [];

  for (const session of groupBy(recordings, (each) => each.session).values()) {
    simulation.state = { user: emptied(app) };
    await open(simulation, setup, session, job.signal);
    const counterparts = new Counterparts();
    for (const recording of session) {
      job.report({ message: 'Replaying recordings', done: replayed.length, total: recordings.length });
      const { server, tool, arguments: args, result: real, corruption } = recording;
      const mismatch = (kind: Mismatch['kind'], message: string, simulated = ''): Mismatch => ({
        kind,
        message,
        session: recording.session,
        arguments: args,
        corruption,
        real: real.text,
        simulated,
      });
      const judge = async (): Promise<Mismatch | undefined> => {
        const handlers = servers.get(server);
        if (!handlers) return mismatch('broken', `The state has no server ${server}.`);
        const { failed, text, readOnly } = await handlers.call(
          tool,
          counterparts.translate(args),
          job.signal,
        );
        // A sandbox could not store a tree that breaks its types.
        if (readOnly === false) recordsOf(simulation.state.user, setup.types);
        if (failed !== real.failed) {
          const [was, is] = failed ? ['succeeded', 'failed'] : ['failed', 'succeeded'];
          return mismatch('outcome', `The real call ${was}, and the simulated one ${is}.`, text);
        }
        const difference = counterparts.compare(recording, text);
        return difference ? mismatch('content', difference, text) : undefined;
      };
      const found = await judge().catch((error: unknown) => {
        job.signal.throwIfAborted();
        if (!(error instanceof TaskwrightError)) throw error;
        return mismatch('broken', error.message);
      });
      replayed.push({ recording, mismatch: found });
    }
  }
  return replayed;
}

/** The real server never held the state's own entities. */
function emptied({ user, setup: { types } }: App): ContextTree {
  const collections = types.filter(({ parent }) => parent === USER).map(({ collection }) => [collection, {}]);
  return { ...user, ...Object.fromEntries(collections) };
}

async function open(
  simulation: Simulation,
  { handlers }: Setup,
  session: Recording[],
  signal: AbortSignal,
): Promise<void> {
  for (const [server, own] of groupBy(session, (each) => each.server)) {
    const start = handlerFile(server, START);
    if (!Object.hasOwn(handlers, start)) continue;
    const recordings = own
      .filter(({ opening, result }) => opening && !result.failed)
      .map(({ tool, arguments: args, result }) => ({ tool, arguments: args, text: result.text }));
    const { failed, text } = await simulation.run(start, { recordings }, signal);
    if (failed) throw new TaskwrightError('broken', `${start} refused the opening calls: ${text}`);
  }
}
