import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { type Job, quietJob } from '../../support/job.ts';
import type { ObjectStore } from '../../workspace/objects.ts';
import type { Scratch } from '../../workspace/scratch.ts';
import type { Instance, ServerSpec, StartContext, VerifierSettings } from '../environment.ts';
import { Database } from '../shapes/tables/database.ts';
import type { Snapshot } from '../snapshot.ts';
import { blankCluster } from './cluster/blank.ts';
import { shiftedClock } from './cluster/clock.ts';
import { Cluster } from './cluster/cluster.ts';
import { DataFolder } from './cluster/data-folder.ts';
import { type Image, withImage } from './cluster/images.ts';
import { findPostgres, type Installation } from './cluster/installation.ts';
import { DATABASE, PORT, type Session, SUPERUSER } from './cluster/session.ts';
import { databaseOf, snapshotOf } from './database-of.ts';
import { readCatalog } from './reading/catalog.ts';
import { type Origin, readDatabase } from './reading/read-database.ts';
import { builtInServer } from './server/built-in.ts';
import { writeDatabase } from './write-database.ts';

/**
 * A state in a cluster of its own. Loading kills the server and puts its files back, so nothing outlives that:
 * no role, setting, statistic or process.
 */
export class LiveDatabase implements Instance {
  readonly variables = { database: DATABASE };
  readonly servers: ServerSpec[];
  readonly verifierSettings: VerifierSettings;
  readonly cluster: Cluster;
  readonly #data: DataFolder;
  readonly #objects: ObjectStore;
  readonly #scratch: Scratch;
  /** Images are shared, so they are built by the true clock. */
  readonly #clock: Record<string, string>;
  #origin: Origin | undefined;

  private constructor(
    installation: Installation,
    objects: ObjectStore,
    { folder, scratch, clockShiftSeconds = 0 }: StartContext,
  ) {
    this.#clock = shiftedClock(clockShiftSeconds);
    this.#data = new DataFolder(join(realpathSync(folder), 'data'));
    this.#objects = objects.layer(join(folder, 'objects'));
    this.#scratch = scratch;
    this.cluster = new Cluster(installation, this.#data.path, scratch);
    this.servers = [builtInServer(this.cluster)];
    const { sockets } = this.cluster;
    this.verifierSettings = {
      args: [DATABASE],
      env: {
        POSTGRES_HOST: sockets,
        POSTGRES_PORT: String(PORT),
        POSTGRES_DATABASE: DATABASE,
        POSTGRES_USERNAME: SUPERUSER,
        POSTGRES_PASSWORD: 'unused',
        DATABASE_URL: `postgresql://${SUPERUSER}@${encodeURIComponent(sockets)}:${PORT}/${DATABASE}`,
      },
      folders: [],
      sockets: [sockets],
      packages: ['psycopg2-binary==2.9.10'],
    };
  }

  static async start(snapshot: Snapshot, context: StartContext): Promise<LiveDatabase> {
    const instance = new LiveDatabase(await findPostgres(), databaseOf(snapshot).objects, context);
    try {
      await instance.load(snapshot, context.job);
      return instance;
    } catch (error) {
      await instance.dispose();
      throw error;
    }
  }

  async snapshot(): Promise<Snapshot> {
    if (!this.#origin) throw new TaskwrightError('broken', 'The sandbox could not be loaded. Reset it.');
    // The origin's rows may lie in another sandbox's store.
    const objects = this.#objects.over(this.#origin.database.objects);
    return snapshotOf(await readDatabase(this.cluster, this.#origin, objects));
  }

  async load(snapshot: Snapshot, job: Job = quietJob()): Promise<void> {
    const database = databaseOf(snapshot);
    this.#origin = undefined;
    await this.cluster.stop();
    const catalog = await withImage(
      database,
      this.#scratch,
      (folder) => this.#build(database, folder, job),
      (image) => {
        this.#data.restore(image.files);
        return image.catalog;
      },
    );
    await this.cluster.start(this.#clock);
    this.#origin = { database, catalog };
  }

  async perform(statements: readonly string[]): Promise<void> {
    await using session = await this.cluster.connect('');
    for (const statement of statements) {
      await session.rows(statement).catch((error: unknown) => {
        if (session.closed) throw error;
        throw new TaskwrightError('bad-input', `${statement} failed: ${describeError(error).message}`);
      });
    }
  }

  dispose(): Promise<void> {
    return this.cluster[Symbol.asyncDispose]();
  }

  async #build(database: Database, folder: string, job: Job): Promise<Image> {
    const { cluster } = this;
    this.#data.restore(await blankCluster(cluster.installation, this.#scratch));
    await cluster.start();
    const catalog = await withSession(cluster, (session) => writeDatabase(database, session, job)).then(() =>
      withSession(cluster, async (session) => {
        // Frozen rows are not written to when they are read, so their files need no restoring.
        await session.rows('VACUUM (FREEZE, ANALYZE)');
        return readCatalog(cluster, session);
      }),
    );
    await cluster.stop({ cleanly: true });
    return { files: this.#data.save(folder), catalog };
  }
}

async function withSession<T>(cluster: Cluster, work: (session: Session) => Promise<T>): Promise<T> {
  await using session = await cluster.connect();
  return await work(session);
}

/** For the drafter and the mutators, which ask the server what a solution did. */
export function clusterOf(instance: Instance): Cluster {
  if (instance instanceof LiveDatabase) return instance.cluster;
  throw new Error('Only a PostgreSQL sandbox can be queried.');
}

export const emptyDatabase = (objects: ObjectStore): Snapshot => snapshotOf(new Database([], objects));
