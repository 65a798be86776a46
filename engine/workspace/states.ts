import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { InlineDiff } from '#shared/diff.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { StateName } from '#shared/names.ts';
import { Hash, type Problem, type State, type StatePin, type StateRef, StateVersion } from '#shared/state.ts';
import { parsePart } from '../environments/shapes/shapes.ts';
import { applyInline, type Snapshot } from '../environments/snapshot.ts';
import { sha256 } from '../support/hash.ts';
import { type Job, pacer } from '../support/job.ts';
import { byCodeUnit } from '../support/paths.ts';
import { ifPresent } from '../support/system-errors.ts';
import { readTyped } from '../support/text.ts';
import { parseYaml, readYaml, toYaml } from '../support/yaml.ts';
import { STATES } from './layout.ts';
import type { Workspace } from './workspace.ts';

const StoredParts = z.record(z.string(), z.object({ shape: z.string(), object: Hash }));
type StoredParts = z.infer<typeof StoredParts>;

const StateFile = z.object({
  env: z.string(),
  versions: z.array(StateVersion.extend({ parts: StoredParts })).min(1),
});
type StateFile = z.infer<typeof StateFile>;

export type StoredState = State & { parts: StoredParts };

const SNAPSHOTS_KEPT = 4;

/** The workspace's states. Each is a list of versions, whose content is in the object store. */
export class States {
  readonly #workspace: Workspace;
  readonly #snapshots = new Map<string, Snapshot>();
  /** By the names of their pins. */
  readonly #lent = new Map<string, Snapshot>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  list(): { states: StoredState[]; problems: Problem[] } {
    const states: StoredState[] = [];
    const problems: Problem[] = [];
    for (const name of this.#names()) {
      try {
        states.push(this.get({ name }));
      } catch (error) {
        problems.push({ subject: name, message: describeError(error).message });
      }
    }
    return { states, problems };
  }

  get(ref: StateRef | StatePin): StoredState {
    const file = StateName.safeParse(ref.name).success ? this.#read(ref.name) : undefined;
    if (!file) {
      const names = this.#names();
      const advice = names.length > 0 ? `The workspace has ${sample(names, 8)}.` : 'Capture one first.';
      throw new TaskwrightError('not-found', `There is no state "${ref.name}". ${advice}`);
    }
    const version = file.versions.findLast((candidate) =>
      'digest' in ref
        ? candidate.digest === ref.digest
        : candidate.version === (ref.version ?? candidate.version),
    );
    if (!version) {
      const wanted = 'digest' in ref ? `with the digest ${ref.digest.slice(0, 12)}` : ref.version;
      const numbers = file.versions.map((candidate) => candidate.version).join(', ');
      throw new TaskwrightError(
        'not-found',
        `The state "${ref.name}" has no version ${wanted}. It has: ${numbers}.`,
      );
    }
    return { ...version, name: ref.name, env: file.env, versions: file.versions };
  }

  pin(ref: StateRef | StatePin): StatePin {
    const { name, version, digest } = this.get(ref);
    return { name, version, digest };
  }

  snapshot(ref: StateRef | StatePin): Snapshot {
    const lent = this.#lent.get(ref.name);
    if (lent) return lent;
    const state = this.get(ref);
    const snapshot = this.#snapshots.get(state.digest) ?? this.load(state);
    this.#snapshots.delete(state.digest);
    this.#snapshots.set(state.digest, snapshot);
    for (const digest of [...this.#snapshots.keys()].slice(0, -SNAPSHOTS_KEPT))
      this.#snapshots.delete(digest);
    return snapshot;
  }

  /** Pins a changed state that is not stored, for `snapshot` to find until the loan is disposed of. */
  lend(from: StatePin, diff: InlineDiff): { pin: StatePin } & Disposable {
    const { objects, scratch } = this.#workspace;
    const folder = scratch.temporary('lent');
    const name = randomUUID();
    const giveBack = (): void => {
      this.#lent.delete(name);
      folder[Symbol.dispose]();
    };
    try {
      // Not dated by the clock, so that one change always gives one digest.
      const at = new Date(this.get(from).capturedAt);
      const snapshot = applyInline(this.snapshot(from), diff, objects.layer(folder.path), at);
      const parts = Object.entries(snapshot.parts).map(([key, part]) => [
        key,
        { shape: part.shape, object: sha256(part.serialise()) },
      ]);
      this.#lent.set(name, snapshot);
      const digest = digestOf(snapshot.env, Object.fromEntries(parts));
      return { pin: { name, version: 1, digest }, [Symbol.dispose]: giveBack };
    } catch (error) {
      giveBack();
      throw error;
    }
  }

  /** Reads a version from disk, whatever was read before. */
  load({ name, version, env, digest, parts }: StoredState): Snapshot {
    if (digestOf(env, parts) !== digest) {
      throw new TaskwrightError(
        'broken',
        `${fileOf(name)} has been altered: version ${version} does not match its digest. Restore it from git.`,
      );
    }
    const { objects } = this.#workspace;
    const loaded = Object.entries(parts).map(([key, part]) => [
      key,
      parsePart(part.shape, objects.read(part.object), objects),
    ]);
    return { env, parts: Object.fromEntries(loaded) };
  }

  /** Refuses a name that another environment's state has. */
  checkName(name: string, env: string): void {
    const existing = this.#read(name)?.env ?? env;
    if (existing !== env) {
      throw new TaskwrightError(
        'bad-input',
        `"${name}" is a ${existing} state. Give the ${env} one another name.`,
      );
    }
  }

  /** Stores a snapshot as the state's next version, unless it equals the latest. */
  async add(
    name: string,
    snapshot: Snapshot,
    provenance: { source: string; capturedBy: string },
    job: Job,
  ): Promise<{ state: StoredState; unchanged: boolean }> {
    const parts = await this.#store(snapshot, job);
    const digest = digestOf(snapshot.env, parts);
    const sizes = Object.values(snapshot.parts).map((part) => part.measure());
    let unchanged = false;
    await this.#workspace.journal.commit(() => {
      this.checkName(name, snapshot.env);
      const latest = this.#read(name)?.versions.at(-1);
      unchanged = latest?.digest === digest;
      if (unchanged) return [];
      const version = {
        version: (latest?.version ?? 0) + 1,
        digest,
        capturedAt: new Date().toISOString(),
        ...provenance,
        items: sizes.reduce((sum, size) => sum + size.items, 0),
        bytes: sizes.reduce((sum, size) => sum + size.bytes, 0),
        parts,
      };
      const path = fileOf(name);
      if (!latest) return [{ path, content: toYaml({ env: snapshot.env, versions: [version] }) }];
      const { document } = parseYaml(readTyped(this.#pathOf(name)), path);
      document.addIn(['versions'], version);
      return [{ path, content: document.toString({ lineWidth: 0 }) }];
    });
    return { state: this.get({ name, digest }), unchanged };
  }

  async #store(snapshot: Snapshot, job: Job): Promise<StoredParts> {
    using folder = this.#workspace.scratch.temporary('parts');
    const staging = this.#workspace.objects.layer(folder.path);
    const pace = pacer(job, 'Storing');
    const stored: StoredParts = {};
    for (const [key, part] of Object.entries(snapshot.parts)) {
      for (const { hash } of part.references()) {
        part.objects.promote(hash);
        await pace();
      }
      const { hash } = staging.put(part.serialise());
      staging.promote(hash);
      stored[key] = { shape: part.shape, object: hash };
    }
    return stored;
  }

  #names(): string[] {
    const names = ifPresent(() => readdirSync(join(this.#workspace.root, STATES))) ?? [];
    return names.filter((name) => existsSync(this.#pathOf(name))).sort();
  }

  #read(name: string): StateFile | undefined {
    const path = this.#pathOf(name);
    return existsSync(path) ? readYaml(readTyped(path), fileOf(name), StateFile) : undefined;
  }

  #pathOf(name: string): string {
    return join(this.#workspace.root, fileOf(name));
  }
}

const fileOf = (name: string): string => `${STATES}/${name}/state.yaml`;

function digestOf(env: string, parts: StoredParts): string {
  const sorted = Object.entries(parts).sort(([a], [b]) => byCodeUnit(a, b));
  return sha256(JSON.stringify([env, sorted.map(([name, part]) => [name, part.shape, part.object])]));
}
