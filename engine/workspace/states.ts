import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Document, YAMLSeq } from 'yaml';
import { z } from 'zod';
import type { InlineDiff } from '#shared/diff.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { StateName } from '#shared/names.ts';
import { Hash, type Problem, type State, type StatePin, type StateRef, StateVersion } from '#shared/state.ts';
import { loadSnapshot } from '../environments/load-snapshot.ts';
import { applyInline, type Snapshot } from '../environments/snapshot.ts';
import { sha256 } from '../support/hash.ts';
import { type Job, pacer } from '../support/job.ts';
import { byCodeUnit } from '../support/paths.ts';
import { ifPresent } from '../support/system-errors.ts';
import { readTyped } from '../support/text.ts';
import { parseYaml, readYaml, toYaml } from '../support/yaml.ts';
import type { Write } from './journal.ts';
import { STATES, TRASH } from './layout.ts';
import type { Workspace } from './workspace.ts';

const StoredParts = z.record(z.string(), z.object({ shape: z.string(), object: Hash }));
type StoredParts = z.infer<typeof StoredParts>;

export const StoredVersion = StateVersion.extend({ parts: StoredParts });
export type StoredVersion = z.infer<typeof StoredVersion>;
export type NewVersion = Omit<StoredVersion, 'version'>;

const StateFile = z.object({ env: z.string(), versions: z.array(StoredVersion).min(1) });
type StateFile = z.infer<typeof StateFile>;

export type StoredState = State & { parts: StoredParts };

export const STATE_FILE = 'state.yaml';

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
    const file = StateName.safeParse(ref.name).success ? this.#read(ref.name) : undefined;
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
        `${fileOf(name)} has been altered: version ${version} does not match its digest. Restore it from git.`,
      );
    }
    return loadSnapshot(env, parts, this.#workspace.objects);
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

  /** Stores a snapshot as the state's next version, unless it equals the latest, whose licence it keeps. */
  async add(
    name: string,
    snapshot: Snapshot,
    provenance: Pick<StateVersion, 'source' | 'capturedBy' | 'licence'>,
    job: Job,
  ): Promise<{ state: StoredState; unchanged: boolean }> {
    const content = await this.store(snapshot, job);
    let unchanged = false;
    await this.#workspace.journal.commit(() => {
      const latest = this.#read(name)?.versions.at(-1);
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
    const existing = this.#read(name);
    const last = this.#lastNumber(name);
    const added = versions.map((version, index) =>
      StoredVersion.parse({ ...version, version: last + index + 1 }),
    );
    const pins = added.map(({ version, digest }) => ({ name, version, digest }));
    const path = fileOf(name);
    if (added.length === 0) return { writes: [], pins };
    if (!existing) return { writes: [{ path, content: toYaml({ env, versions: added }) }], pins };
    const write = this.#planEdit(name, (document) => {
      for (const version of added) document.addIn(['versions'], version);
    });
    return { writes: [write], pins };
  }

  /** Without a version, of them all. An empty licence is none. */
  async setLicence(ref: StateRef, licence: string): Promise<void> {
    await this.#workspace.journal.commit(() => [this.#planLicence(ref, licence)]);
  }

  /** Notes the highest number so far, which no later version may have again, whatever is deleted. */
  planRetire(name: string): Write {
    return { path: lastNumberFileOf(name), content: toYaml(this.#lastNumber(name)) };
  }

  /** Takes a version out, into a state's file of its own in `folder`. */
  planSplit(name: string, version: number, folder: string): Write[] {
    const { env, versions } = readStateFile(this.#workspace.root, `${STATES}/${name}`);
    const index = versions.findLastIndex((each) => each.version === version);
    return [
      { path: `${folder}/${STATE_FILE}`, content: toYaml({ env, versions: [versions[index]] }) },
      this.#planEdit(name, (document) => document.deleteIn(['versions', index])),
    ];
  }

  /** Puts versions back under their own numbers. */
  planMerge(name: string, files: readonly StateFile[]): Write {
    const existing = this.#read(name);
    const all = existing ? [existing, ...files] : files;
    const versions = all.flatMap((file) => file.versions).sort((a, b) => a.version - b.version);
    const env = all[0]?.env;
    const twice = versions.find(({ version }, index) => version === versions[index + 1]?.version);
    if (twice || all.some((file) => file.env !== env)) {
      const cause = twice ? `has another version ${twice.version}` : `is a ${env} state`;
      throw new TaskwrightError(
        'conflict',
        `Nothing was brought back: "${name}" ${cause} now. Delete that first.`,
      );
    }
    if (!existing) return { path: fileOf(name), content: toYaml({ env, versions }) };
    return this.#planEdit(name, (document) => {
      const { items } = document.get('versions') as YAMLSeq;
      for (const [index, version] of versions.entries())
        if (!existing.versions.includes(version)) items.splice(index, 0, document.createNode(version));
    });
  }

  /** Promotes a snapshot's objects, for `planAdd` to name. */
  async store(
    snapshot: Snapshot,
    job: Job,
  ): Promise<Pick<NewVersion, 'digest' | 'items' | 'bytes' | 'parts'>> {
    const parts = await this.#storeParts(snapshot, job);
    const sizes = Object.values(snapshot.parts).map((part) => part.measure());
    return {
      digest: digestOf(snapshot.env, parts),
      items: sizes.reduce((sum, size) => sum + size.items, 0),
      bytes: sizes.reduce((sum, size) => sum + size.bytes, 0),
      parts,
    };
  }

  async #storeParts(snapshot: Snapshot, job: Job): Promise<StoredParts> {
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
      staging.promote(
        hash,
        Array.from(part.references(), (reference) => reference.hash),
      );
      stored[key] = { shape: part.shape, object: hash };
    }
    return stored;
  }

  names(): string[] {
    const names = ifPresent(() => readdirSync(join(this.#workspace.root, STATES))) ?? [];
    return names.filter((name) => existsSync(this.#pathOf(name))).sort();
  }

  #read(name: string): StateFile | undefined {
    return existsSync(this.#pathOf(name))
      ? readStateFile(this.#workspace.root, `${STATES}/${name}`)
      : undefined;
  }

  #lastNumber(name: string): number {
    const file = lastNumberFileOf(name);
    const path = join(this.#workspace.root, file);
    const retired = existsSync(path) ? readYaml(readTyped(path), file, z.int()) : 0;
    return Math.max(retired, ...(this.#read(name)?.versions.map(({ version }) => version) ?? []));
  }

  #planLicence(ref: StateRef, licence: string | undefined): Write {
    const { versions } = this.get(ref);
    return this.#planEdit(ref.name, (document) => {
      for (const [index, { version }] of versions.entries()) {
        if (version !== (ref.version ?? version)) continue;
        if (licence) document.setIn(['versions', index, 'licence'], licence);
        else document.deleteIn(['versions', index, 'licence']);
      }
    });
  }

  /** Keeps the file's comments, and the keys that we do not know. */
  #planEdit(name: string, edit: (document: Document) => unknown): Write {
    const { document } = parseYaml(readTyped(this.#pathOf(name)), fileOf(name));
    edit(document);
    return { path: fileOf(name), content: document.toString({ lineWidth: 0 }) };
  }

  #pathOf(name: string): string {
    return join(this.#workspace.root, fileOf(name));
  }
}

const fileOf = (name: string): string => `${STATES}/${name}/${STATE_FILE}`;
const lastNumberFileOf = (name: string): string => `${TRASH}/.last-versions/${name}`;

/** `folder` is a state's, from the workspace's root. It may be in the trash. */
export const readStateFile = (root: string, folder: string): StateFile =>
  readYaml(readTyped(join(root, folder, STATE_FILE)), `${folder}/${STATE_FILE}`, StateFile);

export function digestOf(env: string, parts: StoredParts): string {
  const sorted = Object.entries(parts).sort(([a], [b]) => byCodeUnit(a, b));
  return sha256(JSON.stringify([env, sorted.map(([name, part]) => [name, part.shape, part.object])]));
}
