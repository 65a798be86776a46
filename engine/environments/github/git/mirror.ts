import type { StoredRecord } from '#shared/records.ts';
import { sha256 } from '../../../support/hash.ts';
import type { ObjectStore, Stored } from '../../../workspace/objects.ts';
import type { RecordStore, Records } from '../../shapes/records/store.ts';
import { LATEST_COMMITS } from '../vocabulary.ts';
import type { GitDatabase } from './database.ts';
import { MODES, parseCommit, subjectOf } from './formats.ts';
import { latestCommits } from './history.ts';
import { filesOf } from './trees.ts';

const PREFIXES: Record<string, string> = { branch: 'refs/heads/', tag: 'refs/tags/', ref: '' };

export const headOfPull = (number: unknown): string => `refs/pull/${number}/head`;

export const targetOf = (record: StoredRecord): string => String(record.meta?.sha);

/** Branches, tags and the hidden records of any other refs, by their full names and in the order of those. */
export function refRecords(records: Records): Map<string, StoredRecord> {
  const named = records
    .allChildrenOf(records.root.id)
    .filter(({ kind, hidden }) => kind === 'ref' || (kind in PREFIXES && !hidden))
    .map((record) => [`${PREFIXES[record.kind]}${record.fields.name}`, record] as const);
  return new Map(named.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Whether a branch's records are as they were written, which can be told without git. */
export const isMirrored = (records: Records, branch: StoredRecord): boolean =>
  branch.meta?.mirror_sha === digestOf(records, branch.id, targetOf(branch));

/** Writes what git holds at a ref as records. Those that are still true stay as they are. */
export class Mirror {
  readonly git: GitDatabase;
  readonly store: RecordStore;
  readonly objects: ObjectStore;
  /** By their blobs' SHAs. */
  readonly contents: Map<string, Stored>;

  constructor(
    git: GitDatabase,
    store: RecordStore,
    objects: ObjectStore,
    contents = new Map<string, Stored>(),
  ) {
    this.git = git;
    this.store = store;
    this.objects = objects;
    this.contents = contents;
  }

  async set(ref: string, sha: string): Promise<void> {
    const [kind = 'ref', prefix = ''] =
      Object.entries(PREFIXES).find(([, each]) => ref.startsWith(each)) ?? [];
    const { id } =
      refRecords(this.store).get(ref) ??
      this.#add(
        { kind, parent: this.store.root.id, fields: {}, ...(kind === 'ref' && { hidden: true }) },
        ref,
      );
    this.store.update(id, { name: ref.slice(prefix.length) }, { sha });
    if (kind === 'tag') this.store.update(id, { commit: await this.#subjectAt(sha) });
    if (kind !== 'branch') return;
    await this.#writeFiles(id, sha);
    await this.#writeCommits(id, sha);
    // The store's clock starts after every time in the records, and a new commit must be later than its parent.
    const committed_at = (await this.git.commit(sha)).committer.date;
    this.store.update(id, {}, { mirror_sha: digestOf(this.store, id, sha), committed_at });
  }

  async #subjectAt(sha: string): Promise<string> {
    const found = await this.git.peel(sha);
    return found?.type === 'commit' ? subjectOf(parseCommit(found.sha, found.bytes).message) : '';
  }

  async #writeFiles(branch: string, head: string): Promise<void> {
    const files = await filesOf(this.git, (await this.git.commit(head)).tree);
    const kept = this.#keep(branch, 'file', ({ fields }) => String(fields.path), files);
    for (const [path, { mode, sha }] of files) {
      const content = mode === MODES.submodule ? undefined : await this.#contentOf(sha);
      const old = kept.get(path);
      if (old?.meta?.sha === sha && old.fields.mode === mode && old.content?.hash === content?.hash) continue;
      const file = {
        kind: 'file',
        parent: branch,
        fields: { path, mode },
        meta: { sha },
        ...(content && { content }),
      };
      if (old) this.store.put({ ...file, id: old.id });
      else this.#add(file, path);
    }
  }

  async #writeCommits(branch: string, head: string): Promise<void> {
    const commits = (await latestCommits(this.git, head, LATEST_COMMITS)).reverse();
    const kept = this.#keep(branch, 'commit', targetOf, new Set(commits.map(({ sha }) => sha)));
    for (const { id } of kept.values()) this.store.remove(id);
    for (const { sha, message } of commits) {
      const commit = { kind: 'commit', parent: branch, fields: { message }, meta: { sha } };
      const old = kept.get(sha);
      if (old) this.store.put({ ...commit, id: old.id });
      else this.#add(commit, sha);
    }
  }

  /** Leaves a branch one record of a kind for each key that is wanted, at most. */
  #keep(
    branch: string,
    kind: string,
    keyOf: (record: StoredRecord) => string,
    wanted: { has(key: string): boolean },
  ): Map<string, StoredRecord> {
    const kept = new Map<string, StoredRecord>();
    for (const record of this.store.childrenOf(branch, kind)) {
      const key = keyOf(record);
      if (wanted.has(key) && !kept.has(key)) kept.set(key, record);
      else this.store.remove(record.id);
    }
    return kept;
  }

  async #contentOf(sha: string): Promise<Stored> {
    const content = this.contents.get(sha) ?? this.objects.put(await this.git.read(sha, 'blob'));
    this.contents.set(sha, content);
    return content;
  }

  /** The id follows from its place, so that two captures of one repository are the same. */
  #add(record: Omit<StoredRecord, 'id'>, key: string): StoredRecord {
    const id = sha256(`${record.parent} ${record.kind} ${key}`).slice(0, 16);
    return this.store.find(id) ? this.#add(record, `${key}/`) : this.store.put({ ...record, id });
  }
}

function digestOf(records: Records, branch: string, head: string): string {
  const lines = records
    .childrenOf(branch)
    .map(({ fields, meta, content }) =>
      [meta?.sha, fields.path, fields.mode, fields.message, content?.hash].join(),
    );
  return sha256([head, ...lines.sort()].join('\0')).slice(0, 16);
}
