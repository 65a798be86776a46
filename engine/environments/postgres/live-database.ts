import { join } from 'node:path';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { type Job, quietJob } from '../../support/job.ts';
import { onAbort } from '../../support/on-abort.ts';
import { explain } from '../../support/system-errors.ts';
import type { ObjectStore } from '../../workspace/objects.ts';
import type { Scratch } from '../../workspace/scratch.ts';
import { readAsset } from '../assets.ts';
import type { Instance, StartContext, VerifierSettings } from '../environment.ts';
import type { ServerSpec } from '../server-spec.ts';
import { Database, databaseOf } from '../shapes/tables/database.ts';
import { USUAL_PATH } from '../shapes/tables/script.ts';
import type { SessionSettings } from '../shapes/tables/session.ts';
import type { Snapshot } from '../snapshot.ts';
import { blankCluster } from './cluster/blank.ts';
import { shiftedClock } from './cluster/clock.ts';
import { Cluster } from './cluster/cluster.ts';
import { hasLibrary, missingExtension } from './cluster/extensions.ts';
import { type Image, withImage } from './cluster/images.ts';
import { DATABASE, type Session } from './cluster/session.ts';
import { contractAt } from './contract.ts';
import { readCatalog } from './reading/catalog.ts';
import { type Origin, readDatabase } from './reading/read-database.ts';
import { chooseServer, type ServerChoice } from './server/choose.ts';
import { snapshotOf } from './snapshot-of.ts';
import { uncheckedScript, writeDatabase } from './write-database.ts';

export const PACKAGES = ['psycopg2-binary==2.9.10'];

/**
 * A state in a cluster of its own. Loading kills the server and puts its files back, so nothing outlives that:
 * no role, setting, statistic or process.
 */
export class LiveDatabase implements Instance {
  readonly variables = { database: DATABASE };
  readonly servers: ServerSpec[];
  readonly system: Instance['system'];
  readonly cluster: Cluster;
  readonly #objects: ObjectStore;
  readonly #scratch: Scratch;
  /** Images are shared, so they are built by the true clock. */
  readonly #clock: Record<string, string>;
  readonly #preload: string[];
  #origin: Origin | undefined;

  private constructor(
    cluster: Cluster,
    { serverFor, preload }: ServerChoice,
    objects: ObjectStore,
    clock: Record<string, string>,
    scratch: Scratch,
  ) {
    this.cluster = cluster;
    this.#objects = objects;
    this.#clock = clock;
    this.#preload = preload.filter((name) => hasLibrary(name, cluster.installation));
    this.#scratch = scratch;
    this.system = { name: 'PostgreSQL', version: cluster.installation.version, confined: cluster.confined };
    this.servers = [serverFor(this.cluster)];
  }

  get verifierSettings(): VerifierSettings {
    const { endpoint, doors } = this.cluster;
    return { ...contractAt(endpoint), folders: [], sockets: doors, packages: PACKAGES };
  }

  static async start(snapshot: Snapshot, context: StartContext): Promise<LiveDatabase> {
    const { folder, scratch, clockShiftSeconds = 0 } = context;
    const clock = shiftedClock(clockShiftSeconds);
    const objects = databaseOf(snapshot).objects.layer(join(folder, 'objects'));
    const server = await chooseServer();
    const instance = new LiveDatabase(await Cluster.create(folder, scratch), server, objects, clock, scratch);
    try {
      await instance.load(snapshot, context.job);
      return instance;
    } catch (error) {
      await instance.dispose();
      throw error;
    }
  }

  connect(settings: SessionSettings): Promise<Session> {
    return this.cluster.connect(settings === 'solver' ? '' : undefined);
  }

  async snapshot(job: Job = quietJob()): Promise<Snapshot> {
    if (!this.#origin) throw new TaskwrightError('broken', 'The sandbox could not be loaded. Reset it.');
    // The origin's rows may lie in another sandbox's store.
    const objects = this.#objects.over(this.#origin.database.objects);
    try {
      return snapshotOf(await readDatabase(this.cluster, this.#origin, objects, job));
    } catch (error) {
      throw this.#explain(error, 'cannot be read', job);
    }
  }

  async load(snapshot: Snapshot, job: Job = quietJob()): Promise<void> {
    const { cluster } = this;
    const database = databaseOf(snapshot);
    this.#origin = undefined;
    try {
      await cluster.stop();
      const catalog = await withImage(
        database,
        { bin: cluster.installation.bin, scratch: this.#scratch, signal: job.signal },
        (folder) => this.#build(database, folder, job),
        (image) => {
          cluster.data.restore(image.files);
          return image.catalog;
        },
      );
      await cluster.start(this.#clock, this.#preload);
      this.#origin = { database, catalog };
    } catch (error) {
      throw this.#explain(error, 'cannot be loaded', job);
    }
  }

  async perform(statements: readonly string[], job: Job = quietJob()): Promise<void> {
    await using session = await this.cluster.connect('');
    using _watching = onAbort(job.signal, () => this.cluster.kill());
    for (const statement of statements) {
      await session.rows(statement).catch((error: unknown) => {
        if (session.closed || job.signal.aborted) throw this.#explain(error, 'has stopped', job);
        throw new TaskwrightError('bad-input', `${statement} failed: ${describeError(error).message}`);
      });
    }
  }

  async brokenRules(): Promise<string[]> {
    await using session = await this.cluster.connect();
    await session.rows(USUAL_PATH);
    const checks = await session.rows<{ rule: string; query: string }>(readAsset('postgres', 'checks.sql'));
    const broken: string[] = [];
    for (const { rule, query } of checks) {
      // A check may refuse a row by raising an error.
      const kept = await session.rows(query).then(
        (rows) => rows.length === 0,
        () => false,
      );
      if (!kept) broken.push(rule);
    }
    return broken;
  }

  dispose(): Promise<void> {
    return this.cluster[Symbol.asyncDispose]();
  }

  async #build(database: Database, folder: string, job: Job): Promise<Image> {
    const { cluster } = this;
    cluster.data.restore(await blankCluster(cluster.installation, this.#scratch));
    await cluster.start();
    using _watching = onAbort(job.signal, () => cluster.kill());
    await withSession(cluster, (session) => writeDatabase(database, session, job, uncheckedScript(database)));
    const catalog = await withSession(cluster, async (session) => {
      // Frozen rows are not written to when they are read, so their files need no restoring.
      for (const sql of [USUAL_PATH, 'VACUUM (FREEZE, ANALYZE)', 'RESET search_path'])
        await session.rows(sql);
      return readCatalog(cluster, session, job.signal);
    });
    await cluster.stop({ cleanly: true });
    return { files: cluster.data.save(folder), catalog };
  }

  /** Whatever the driver, the server or the disk said, as an error that a user can act on. */
  #explain(cause: unknown, what: string, { signal }: Job): unknown {
    if (signal.aborted) return signal.reason;
    const error = explain(cause);
    const { message } = describeError(error);
    if (message.includes('No space left on device')) {
      const advice = 'the disk is full. Free some space and try again';
      return new TaskwrightError('broken', `The sandbox's PostgreSQL ${what}: ${advice}.`, { cause });
    }
    return (
      missingExtension(message, this.cluster.installation) ??
      (error instanceof TaskwrightError ? error : this.cluster.broken(`${what} (${message})`))
    );
  }
}

async function withSession<T>(cluster: Cluster, work: (session: Session) => Promise<T>): Promise<T> {
  await using session = await cluster.connect();
  return await work(session);
}

/** For tests and benchmarks, which run PostgreSQL's own programs against a sandbox. */
export function clusterOf(instance: Instance): Cluster {
  if (instance instanceof LiveDatabase) return instance.cluster;
  throw new Error('Only a PostgreSQL sandbox can be queried.');
}

export const emptyDatabase = (objects: ObjectStore): Snapshot => snapshotOf(new Database([], objects));
