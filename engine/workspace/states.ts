import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { InlineDiff } from '#shared/diff.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { StateName } from '#shared/names.ts';
import type { Problem, State, StatePin, StateRef, StateVersion } from '#shared/state.ts';
import { loadSnapshot } from '../environments/load-snapshot.ts';
import { applyInline, type Snapshot } from '../environments/snapshot.ts';
import { sha256 } from '../support/hash.ts';
import type { Job } from '../support/job.ts';
import { ifPresent } from '../support/system-errors.ts';
import { toYaml } from '../support/yaml.ts';
import type { Write } from './journal.ts';
import { STATES, stateFile } from './layout.ts';
import {
  digestOf,
  findStateFile,
  lastNumberOf,
  type NewVersion,
  planStateEdit,
  type StoredParts,
  StoredVersion,
} from './state-file.ts';
import { storeSnapshot } from './store-snapshot.ts';
import type { Workspace } from './workspace.ts';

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
    for (const name of this.names()) {
      try {
        states.push(this.get({ name }));
      } catch (error) {
        problems.push({ subject: name, message: describeError(error).message });
      }
    }
    return { states, problems };
  }

  get(ref: StateRef | StatePin): StoredState {
    const file = StateName.safeParse(ref.name).success
      ? findStateFile(this.#workspace.root, ref.name)
      : undefined;
    if (!file) {
      const names = this.names();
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
  load({ name, version, env, digest, parts }: Omit<StoredState, 'versions'>): Snapshot {
    if (digestOf(env, parts) !== digest) {
      throw new TaskwrightError(
        'broken',
        `${stateFile(name)} has been altered: version ${version} does not match its digest. Restore it from git.`,
      );
    }
    return loadSnapshot(env, parts, this.#workspace.objects);
  }

  /** Refuses a name that another environment's state has. */
  checkName(name: string, env: string): void {
    const existing = findStateFile(this.#workspace.root, name)?.env ?? env;
    if (existing !== env) {
      throw new TaskwrightError(
        'bad-input',
        `"${name}" is a ${existing} state. Give the ${env} one another name.`,
      );
    }
  }

  /** Stores a snapshot as the state's next version, unless it equals the latest, whose licence it keeps. */
  async add(
    name: string,
    snapshot: Snapshot,
    provenance: Pick<StateVersion, 'source' | 'capturedBy' | 'licence'>,
    job: Job,
  ): Promise<{ state: StoredState; unchanged: boolean }> {
    const content = await storeSnapshot(this.#workspace, snapshot, job);
    let unchanged = false;
    await this.#workspace.journal.commit(() => {
      const latest = findStateFile(this.#workspace.root, name)?.versions.at(-1);
      unchanged = latest?.digest === content.digest;
      const licence = provenance.licence ?? latest?.licence;
      const version = { ...content, capturedAt: new Date().toISOString(), ...provenance, licence };
      if (!latest || !unchanged) return this.planAdd(name, snapshot.env, [version]).writes;
      this.#workspace.scratch.holds.release(Object.values(content.parts).map(({ object }) => object));
      return licence === latest.licence
        ? []
        : [this.#planLicence({ name, version: latest.version }, licence)];
    });
    return { state: this.get({ name, digest: content.digest }), unchanged };
  }

  /**
   * The write that gives a state its next versions, each with the provenance that it brings, and their pins.
   * Call it inside `Journal.commit`, once for each name, when their objects have been promoted.
   */
  planAdd(name: string, env: string, versions: NewVersion[]): { writes: Write[]; pins: StatePin[] } {
    this.checkName(name, env);
    const existing = findStateFile(this.#workspace.root, name);
    const last = lastNumberOf(this.#workspace.root, name);
    const added = versions.map((version, index) =>
      StoredVersion.parse({ ...version, version: last + index + 1 }),
    );
    const pins = added.map(({ version, digest }) => ({ name, version, digest }));
    const path = stateFile(name);
    if (added.length === 0) return { writes: [], pins };
    if (!existing) return { writes: [{ path, content: toYaml({ env, versions: added }) }], pins };
    const write = planStateEdit(this.#workspace.root, name, (document) => {
      for (const version of added) document.addIn(['versions'], version);
    });
    return { writes: [write], pins };
  }

  /** Without a version, of them all. An empty licence is none. */
  async setLicence(ref: StateRef, licence: string): Promise<void> {
    await this.#workspace.journal.commit(() => [this.#planLicence(ref, licence)]);
  }

  names(): string[] {
    const names = ifPresent(() => readdirSync(join(this.#workspace.root, STATES))) ?? [];
    return names.filter((name) => existsSync(join(this.#workspace.root, stateFile(name)))).sort();
  }

  #planLicence(ref: StateRef, licence: string | undefined): Write {
    const { versions } = this.get(ref);
    return planStateEdit(this.#workspace.root, ref.name, (document) => {
      for (const [index, { version }] of versions.entries()) {
        if (version !== (ref.version ?? version)) continue;
        if (licence) document.setIn(['versions', index, 'licence'], licence);
        else document.deleteIn(['versions', index, 'licence']);
      }
    });
  }
}
