import { canonical, type StoredRecord } from '#shared/records.ts';
import type { Records } from '../../shapes/records/store.ts';
import { type Commit, type Entry, MODES, shaOf, subjectOf } from '../git/formats.ts';
import { latestCommits } from '../git/history.ts';
import { headOfPull, isMirrored, type Mirror, refRecords, targetOf } from '../git/mirror.ts';
import { packsOf } from '../git/packs.ts';
import { editTree, entryAt, filesOf } from '../git/trees.ts';
import { LATEST_COMMITS } from '../vocabulary.ts';
import type { Repository } from './repository.ts';

type Files = Map<string, Entry>;

const isSame = (one?: Entry, other?: Entry): boolean => one?.sha === other?.sha && one?.mode === other?.mode;

/**
 * After a load, makes git agree with the records, which a mutator may have changed. A solver's commits are rewritten,
 * as if it had made them so. Those of the initial state stay, and what differs from them becomes one more commit.
 */
export class Settler {
  readonly #repository: Repository;
  readonly #mirror: Mirror;
  /** What the initial state's records name. Git has it, so there is no need to ask. */
  readonly #original: Set<string>;

  constructor(repository: Repository, mirror: Mirror, initial: Records) {
    const packs = new Set(packsOf(mirror.store).map(({ hash }) => hash));
    const isKept = packsOf(initial).every(({ hash }) => packs.has(hash));
    const refs = isKept && packs.size > 0 ? [...refRecords(initial).values()] : [];
    this.#repository = repository;
    this.#mirror = mirror;
    this.#original = new Set(
      refs.flatMap((ref) => [ref, ...initial.childrenOf(ref.id, 'commit')].map(targetOf)),
    );
  }

  async settle(): Promise<void> {
    const { store, contents } = this.#mirror;
    const refs = [...refRecords(store)];
    const changed: typeof refs = [];
    for (const [ref, record] of refs) {
      const isWhole = (record.kind !== 'branch' || isMirrored(store, record)) && (await this.#has(record));
      if (!isWhole) changed.push([ref, record]);
      else
        for (const file of store.childrenOf(record.id, 'file'))
          if (file.content) contents.set(targetOf(file), file.content);
    }
    // They are in the order of their names, so branches come before the tags that may point into them.
    for (const [ref, record] of changed) {
      const sha = record.kind === 'branch' ? await this.#rebuild(record) : this.#retarget(ref, record);
      if (sha) await this.#repository.setRef(ref, sha);
      else if (!(await this.#has(store.get(record.id)))) store.remove(record.id);
    }
  }

  async #has(record: StoredRecord): Promise<boolean> {
    return (
      this.#original.has(targetOf(record)) || (await this.#mirror.git.find(targetOf(record))) !== undefined
    );
  }

  /** For a tag, or a pull request's head, whose commit git lacks. */
  #retarget(ref: string, { kind, fields }: StoredRecord): string | undefined {
    const [repository, { store }] = [this.#repository, this.#mirror];
    if (kind === 'tag') {
      const named = store
        .walk()
        .findLast(
          (each) => each.kind === 'commit' && subjectOf(String(each.fields.message)) === fields.commit,
        );
      return named ? targetOf(named) : repository.head(repository.defaultBranch);
    }
    const pull = store.childrenOf(store.root.id, 'pull').find(({ meta }) => ref === headOfPull(meta?.number));
    return pull && repository.head(String(pull.fields.head));
  }

  async #rebuild(branch: StoredRecord): Promise<string> {
    const { git, store } = this.#mirror;
    const [known, unknown]: [StoredRecord[], StoredRecord[]] = [[], []];
    for (const record of store.childrenOf(branch.id, 'commit'))
      ((await this.#has(record)) ? known : unknown).push(record);
    const start = await this.#startOf(branch, known);
    const wanted = await this.#filesIn(branch);
    let head = start && (await this.#rewrite(start, known, wanted));

    const tip = head ? await git.commit(head) : undefined;
    const edits = await this.#editsFor(tip, wanted);
    const tree = await editTree(git, tip?.tree, edits);
    const messages = unknown.map(({ fields }) => String(fields.message ?? ''));
    if (head && messages.length === 0 && edits.size === 0) return head;
    for (const message of messages.length > 0 ? messages : ['Update files']) {
      const author = this.#repository.sign();
      head = await git.writeCommit({ tree, parents: head ? [head] : [], author, committer: author, message });
    }
    return String(head);
  }

  /** The latest of its commits that git has. A branch with none starts where the default one is. */
  async #startOf(branch: StoredRecord, known: StoredRecord[]): Promise<string | undefined> {
    const usual = refRecords(this.#mirror.store).get(`refs/heads/${this.#repository.defaultBranch}`);
    for (const record of [branch, known.at(-1), usual])
      if (record && (await this.#has(record))) return targetOf(record);
    return undefined;
  }

  /** A record's own SHA is trusted only if that blob is known to be its content. */
  async #filesIn(branch: StoredRecord): Promise<Files> {
    const { store, objects, contents } = this.#mirror;
    const files: Files = new Map();
    for (const file of store.childrenOf(branch.id, 'file')) {
      const [mode, path] = [String(file.fields.mode ?? MODES.file), String(file.fields.path)];
      let sha = targetOf(file);
      if (mode !== MODES.submodule && (!file.content || contents.get(sha)?.hash !== file.content.hash)) {
        sha = shaOf({
          type: 'blob',
          bytes: file.content ? objects.read(file.content.hash) : Buffer.alloc(0),
        });
        contents.set(sha, file.content ?? objects.put(Buffer.alloc(0)));
      }
      files.set(path, { mode, sha });
    }
    return files;
  }

  /** What turns a commit's files into these. Their blobs are written. */
  async #editsFor(commit: Commit | undefined, wanted: Files): Promise<Map<string, Entry | null>> {
    const { git, objects, contents } = this.#mirror;
    const held: Files = commit ? await filesOf(git, commit.tree) : new Map();
    const paths = [...new Set([...held.keys(), ...wanted.keys()])];
    const edits = new Map(
      paths
        .filter((path) => !isSame(held.get(path), wanted.get(path)))
        .map((path) => [path, wanted.get(path) ?? null]),
    );
    for (const entry of edits.values()) {
      const content = entry && contents.get(entry.sha);
      if (content) await git.write({ type: 'blob', bytes: objects.read(content.hash) });
    }
    return edits;
  }

  /** Gives commits their records' messages, drops a solver's that have no record, and edits the files of the rest. */
  async #rewrite(head: string, records: StoredRecord[], wanted: Files): Promise<string | undefined> {
    const { git } = this.#mirror;
    const latest = new Map((await latestCommits(git, head, LATEST_COMMITS)).map((each) => [each.sha, each]));
    const messages = new Map(
      records.map((record) => [targetOf(record), String(record.fields.message ?? '')]),
    );
    const tip = await git.commit(head);
    const edits = await this.#editsFor(tip, wanted);

    // What was merged in belongs to another branch, which has records of its own.
    const ownLine = new Set<string>();
    for (
      let each = latest.get(head);
      each && !this.#original.has(each.sha);
      each = latest.get(each.parents[0] ?? '')
    )
      ownLine.add(each.sha);

    const treeOf = async ({ sha, tree }: Commit): Promise<string> => {
      const own = new Map<string, Entry | null>();
      for (const [path, entry] of ownLine.has(sha) ? edits : [])
        if (isSame(await entryAt(git, tree, path), await entryAt(git, tip.tree, path))) own.set(path, entry);
      return own.size > 0 ? editTree(git, tree, own) : tree;
    };
    const done = new Map<string, string | undefined>();
    const rewritten = async (sha: string): Promise<string | undefined> => {
      const old = latest.get(sha);
      if (!old || done.has(sha)) return old ? done.get(sha) : sha;
      const parents: string[] = [];
      for (const parent of old.parents) parents.push(...[(await rewritten(parent)) ?? []].flat());
      const commit = { ...old, parents, tree: await treeOf(old), message: messages.get(sha) ?? old.message };
      const isDropped = messages.size > 0 && !messages.has(sha) && ownLine.has(sha);
      done.set(
        sha,
        isDropped ? parents[0] : canonical(commit) === canonical(old) ? sha : await git.writeCommit(commit),
      );
      return done.get(sha);
    };
    return rewritten(head);
  }
}
