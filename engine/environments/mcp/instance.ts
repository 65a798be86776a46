import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Host, Instance, StartContext, VerifierSettings } from '../environment.ts';
import type { ServerSpec } from '../server-spec.ts';
import { partOf, type Snapshot } from '../snapshot.ts';
import { type App, appOf, snapshotOf } from './app.ts';
import { liveServer } from './live/server.ts';
import { Simulation } from './simulated/simulation.ts';

/** A state's servers: the real ones, or their handlers over a copy of its context tree. */
export class AppInstance implements Instance {
  readonly variables = {};
  readonly makesIds = true;
  readonly servers: ServerSpec[];
  readonly verifierSettings: VerifierSettings;
  readonly #simulation: Simulation;
  readonly #file: string;
  #setup: App['setup'];
  #latest: { snapshot: Snapshot; revision: number };

  private constructor(
    initial: Snapshot,
    app: App,
    simulation: Simulation,
    servers: ServerSpec[],
    folder: string,
  ) {
    this.servers = servers;
    this.#simulation = simulation;
    this.#setup = app.setup;
    this.#latest = { snapshot: initial, revision: simulation.revision };
    this.#file = join(folder, 'state.json');
    this.verifierSettings = { args: [], env: { MCP_STATE: this.#file }, folders: [folder], sockets: [] };
  }

  static async start(initial: Snapshot, context: StartContext & Host): Promise<AppInstance> {
    const app = appOf(initial);
    const simulation = new Simulation(app, context);
    const servers = app.setup.servers.map((server) =>
      server.simulated ? simulation.serverFor(server) : liveServer(server, context),
    );
    return new AppInstance(initial, app, simulation, await Promise.all(servers), context.folder);
  }

  async snapshot(): Promise<Snapshot> {
    const { revision } = this.#simulation;
    if (this.#latest.revision !== revision) {
      const { objects } = partOf(this.#latest.snapshot);
      this.#latest = {
        snapshot: snapshotOf({ setup: this.#setup, ...this.#simulation.state }, objects),
        revision,
      };
    }
    return this.#latest.snapshot;
  }

  async load(snapshot: Snapshot): Promise<void> {
    if (snapshot === this.#latest.snapshot && this.#latest.revision === this.#simulation.revision) return;
    const app = appOf(snapshot);
    this.#setup = app.setup;
    this.#simulation.state = app;
    this.#latest = { snapshot, revision: this.#simulation.revision };
  }

  async beforeVerdict(): Promise<void> {
    // ext4 waits for the disk when a file is emptied and written again, but not for a new one.
    rmSync(this.#file, { force: true });
    writeFileSync(
      this.#file,
      JSON.stringify({ types: this.#setup.types, user: this.#simulation.state.user }),
    );
  }

  dispose(): Promise<void> {
    return this.#simulation[Symbol.asyncDispose]();
  }
}
