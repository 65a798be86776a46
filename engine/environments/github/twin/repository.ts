import type { StoredRecord } from '#shared/records.ts';
import type { RecordStore } from '../../shapes/records/store.ts';
import type { GitDatabase } from '../git/database.ts';
import { changesBetween, diffText, type FileChange } from '../git/diffs.ts';
import { type Commit, EMPTY_TREE, inSeconds, type Person } from '../git/formats.ts';
import { type LogOptions, log, mergeBase } from '../git/history.ts';
import { mergedTree, replayed } from '../git/merges.ts';
import { headOfPull, type Mirror, refRecords, targetOf } from '../git/mirror.ts';
import { OWNER } from './protocol.ts';

const NO_REPLY = /^(?:\d+\+)?(.+)@users\.noreply\.github\.com$/;
const CLIENT = { name: OWNER, email: `${OWNER}@users.noreply.github.com` };
/** Who commits the merges that GitHub makes. */
const WEB_FLOW = { name: 'GitHub', email: 'noreply@github.com' };

export type MergeMethod = 'merge' | 'squash' | 'rebase';

/** A sandbox's git repository. Its refs are records, and stay in step with it. Commits are named by full SHAs. */
export class Repository {
  readonly git: GitDatabase;
  readonly store: RecordStore;
  readonly #mirror: Mirror;
  /** What git has said about pairs of commits, which never change. */
  readonly #answers = new Map<string, Promise<unknown>>();

  constructor(mirror: Mirror) {
    this.#mirror = mirror;
    this.git = mirror.git;
    this.store = mirror.store;
  }

  get defaultBranch(): string {
    const named = String(this.store.root.fields.default_branch);
    const names = [...this.refs('refs/heads/').keys()];
    return names.includes(named) ? named : (names[0] ?? named);
  }

  get isEmpty(): boolean {
    return this.refs('refs/heads/').size === 0;
  }

  /** What each ref with this prefix points at, by the rest of its name. */
  refs(prefix = ''): Map<string, string> {
    const found = [...refRecords(this.store)].filter(([ref]) => ref.startsWith(prefix));
    return new Map(found.map(([ref, record]) => [ref.slice(prefix.length), targetOf(record)]));
  }

  /** The commit at a branch. It starts no process. */
  head(branch: string): string | undefined {
    return this.refs('refs/heads/').get(branch);
  }

  /** The commit that a branch, a tag, any other ref or a SHA names, with any `~2` or `^` after it. */
  async resolve(name: string): Promise<string | undefined> {
    const [, start = '', steps = ''] = /^(.*?)((?:[~^]\d*)*)$/s.exec(name) ?? [];
    const refs = this.refs();
    const ref = start === 'HEAD' ? `refs/heads/${this.defaultBranch}` : start;
    const prefix = ['', 'refs/', 'refs/tags/', 'refs/heads/'].find((each) => refs.has(each + ref));
    const found = await this.git.peel(prefix === undefined ? ref : (refs.get(prefix + ref) ?? ''));
    let sha = found?.type === 'commit' ? found.sha : undefined;
    for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
      const number = Number(digits || 1);
      const [times, parent] = sign === '~' ? [number, 0] : [Math.min(number, 1), number - 1];
      for (let step = 0; sha && step < times; step++) sha = (await this.commit(sha)).parents[parent];
    }
    return sha;
  }

  commit(sha: string): Promise<Commit> {
    return this.git.commit(sha);
  }

  /** SHAs, newest first. */
  log(head: string, options?: LogOptions): Promise<readonly string[]> {
    return this.#once(['log', head, options], () => log(this.git, head, options));
  }

  mergeBase(base: string, head: string): Promise<string | undefined> {
    return this.#once(['base', base, head], () => mergeBase(this.git, base, head));
  }

  /** The SHAs that `head` has and `base` lacks, oldest first. */
  async commitsBetween(base: string, head: string): Promise<string[]> {
    return (await this.log(head, { not: base })).toReversed();
  }

  /** What `head` has changed since it parted from `base`, as a pull request shows it. With no base, all of it. */
  async filesBetween(base: string | undefined, head: string): Promise<readonly FileChange[]> {
    const from = await this.#parting(base, head);
    return this.#once(['files', from, head], () => changesBetween(this.git, from, head));
  }

  /** The same, as the text of a diff. */
  async diffBetween(base: string | undefined, head: string): Promise<Buffer> {
    return diffText(this.git, await this.#parting(base, head), head);
  }

  async canMerge(base: string, head: string, method: MergeMethod = 'merge'): Promise<boolean> {
    return (
      (await (method === 'rebase' ? this.#replayed(base, head) : this.#merged(base, head))) !== undefined
    );
  }

  /** Merges a commit into a branch, and returns the branch's new head. A conflict gives undefined, and changes nothing. */
  async merge(
    branch: string,
    head: string,
    method: MergeMethod,
    message: string,
  ): Promise<string | undefined> {
    let tip = this.head(branch);
    if (!tip) return undefined;
    if (method === 'rebase') {
      const picks = await this.#replayed(tip, head);
      if (!picks) return undefined;
      const committer = this.sign();
      for (const pick of picks) tip = await this.git.writeCommit({ ...pick, parents: [tip], committer });
    } else {
      const tree = await this.#merged(tip, head);
      if (!tree) return undefined;
      const [author, parents] = [this.sign(), method === 'merge' ? [tip, head] : [tip]];
      tip = await this.git.writeCommit({
        tree,
        parents,
        author,
        committer: { ...author, ...WEB_FLOW },
        message,
      });
    }
    await this.setRef(`refs/heads/${branch}`, tip);
    return tip;
  }

  /** By its full name, such as "refs/pull/3/head". The heads of open pull requests follow their branch. */
  async setRef(ref: string, sha: string): Promise<void> {
    await this.#mirror.set(ref, sha);
    const isFrom = ({ fields }: StoredRecord): boolean =>
      fields.state === 'open' && `refs/heads/${fields.head}` === ref;
    for (const { meta } of this.store.childrenOf(this.store.root.id, 'pull').filter(isFrom))
      if (meta?.number) await this.#mirror.set(headOfPull(meta.number), sha);
  }

  deleteRef(ref: string): void {
    const record = refRecords(this.store).get(ref);
    if (record) this.store.remove(record.id);
  }

  /** The client, at the time of a new write. */
  sign(): Person {
    return { ...CLIENT, date: inSeconds(this.store.tick()) };
  }

  /** The account that an author's address belongs to, if any. */
  loginOf(email: string): string | undefined {
    const known = new Map(Object.entries(this.store.root.meta?.logins ?? {})).get(email);
    if (typeof known === 'string') return known;
    return email === WEB_FLOW.email ? 'web-flow' : NO_REPLY.exec(email)?.[1];
  }

  async #parting(base: string | undefined, head: string): Promise<string> {
    return (base && (await this.mergeBase(base, head))) ?? EMPTY_TREE;
  }

  #merged(base: string, head: string): Promise<string | undefined> {
    return this.#once(['merge', base, head], () => mergedTree(this.git, base, head));
  }

  #replayed(base: string, head: string): Promise<Commit[] | undefined> {
    return this.#once(['rebase', base, head], () => replayed(this.git, base, head));
  }

  #once<T>(question: unknown[], ask: () => Promise<T>): Promise<T> {
    const key = JSON.stringify(question);
    if (!this.#answers.has(key)) this.#answers.set(key, ask());
    return this.#answers.get(key) as Promise<T>;
  }
}
