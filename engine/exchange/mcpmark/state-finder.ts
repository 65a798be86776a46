import { basename, join } from 'node:path';
import { describeError } from '#shared/errors.ts';
import { StateName, slugify } from '#shared/names.ts';
import type { Origin } from '#shared/task.ts';
import type { McpmarkLayout } from '../../environments/harnesses.ts';
import { explain, isFullDisk } from '../../support/system-errors.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import type { ExchangeContext } from '../format.ts';
import { envOf, FORMAT } from './address.ts';
import type { Source } from './checkout.ts';
import { download } from './download.ts';
import { captureAt, type Location, layoutOf, locateState, scriptDigestOf } from './locate.ts';

/** Starts the `source` of each version that an import adds. */
const PROVENANCE = 'MCPMark: ';

export type Captured = NonNullable<Origin['captured']>;

/** Two spellings of a category may share one state. */
const keyOf = (env: string, category: string): string => `${env}/${layoutOf(env)?.sharedPath(category)}`;

/** Gets the states of one import's tasks, each once. One that cannot be had is noted, and holds up nothing. */
export class StateFinder {
  /** The names of the states that were added, or got a new version. */
  readonly added = new Set<string>();
  /** The published states that were not asked for. */
  readonly downloadable = new Set<string>();
  readonly #tasks: readonly TaskFolder[];
  readonly #download: boolean;
  readonly #context: ExchangeContext;
  readonly #found = new Map<string, Captured | undefined>();

  constructor(tasks: readonly TaskFolder[], download: boolean, context: ExchangeContext) {
    this.#tasks = tasks;
    this.#download = download;
    this.#context = context;
  }

  /** What this import has found for a whole category. */
  shared(env: string, category: string): Captured | undefined {
    return this.#found.get(keyOf(env, category));
  }

  async find(source: Source): Promise<Captured | undefined> {
    const { category, address } = source;
    const env = envOf(address.service);
    const layout = layoutOf(env);
    if (!layout) return undefined;
    const location = locateState(layout, source);
    const script = location?.code && scriptDigestOf(location.code);
    const key = [keyOf(env, category), script].filter(Boolean).join('/');
    if (this.#found.has(key)) return this.#found.get(key);

    const name = script ? `${category}-${address.name}` : category;
    let captured: Captured | undefined;
    try {
      captured = location
        ? { ...(await this.#capture(env, name, location)), ...(script && { script }) }
        : (this.#earlier(env, category) ?? (await this.#fetch(env, category, layout)));
    } catch (error) {
      this.#context.job.signal.throwIfAborted();
      // The tasks would come without their state, and be passed over by the next import.
      if (isFullDisk(error)) throw error;
      const [cause] = describeError(explain(error)).message.split('\n\n');
      this.#context.note(`The state "${name}" was not captured. ${cause}`);
    }
    this.#found.set(key, captured);
    return captured;
  }

  /** What an earlier import found for the category, if it is still here. */
  #earlier(env: string, category: string): Captured | undefined {
    const { states } = this.#context.workspace.states.list();
    return this.#tasks
      .flatMap(({ origin }) =>
        origin?.format === FORMAT && keyOf(origin.env, origin.state) === keyOf(env, category)
          ? (origin.captured ?? [])
          : [],
      )
      .sort((a, b) => b.version - a.version)
      .find(
        ({ name, digest, script }) =>
          !script &&
          states.some(
            (state) => state.name === name && state.versions.some((each) => each.digest === digest),
          ),
      );
  }

  async #fetch(env: string, category: string, layout: McpmarkLayout): Promise<Captured | undefined> {
    const published = layout.publishedPath(category);
    if (layout.adviseCapture) this.#context.note(layout.adviseCapture(category));
    if (published && !this.#download) this.downloadable.add(category);
    if (!published || !this.#download) return undefined;
    using folder = this.#context.workspace.scratch.temporary('download');
    const path = join(folder.path, basename(published));
    await download(published, path, this.#context.job);
    return await this.#capture(env, category, { path });
  }

  async #capture(env: string, wanted: string, location: Location): Promise<Captured> {
    const { workspace, actor, job, note } = this.#context;
    job.report({ message: `Capturing ${wanted}` });
    using staging = workspace.scratch.temporary('capture');
    const objects = workspace.objects.layer(staging.path);
    const { snapshot, source, notes } = await captureAt(env, location, objects, this.#context);
    const name = this.#nameFor(env, wanted);
    const provenance = { source: PROVENANCE + source, capturedBy: actor.name };
    const { state, unchanged } = await workspace.states.add(name, snapshot, provenance, job);
    if (!unchanged) {
      this.added.add(name);
      for (const text of notes) note(`${name}: ${text}`);
    }
    return { name, version: state.version, digest: state.digest };
  }

  /** Never the name of one of the user's own states, which would gain a version that is none of theirs. */
  #nameFor(env: string, wanted: string): string {
    const name = StateName.safeParse(wanted).data ?? (slugify(wanted) || env);
    const other = this.#context.workspace.states.list().states.find((state) => state.name === name);
    const isFree = !other || (other.env === env && other.versions[0]?.source.startsWith(PROVENANCE));
    return isFree ? name : slugify(`${FORMAT} ${env} ${wanted}`);
  }
}
