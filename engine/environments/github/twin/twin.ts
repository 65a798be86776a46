import { join } from 'node:path';
import type { ObjectStore, Stored } from '../../../workspace/objects.ts';
import { removeFolder } from '../../../workspace/scratch.ts';
import type { StartContext } from '../../environment.ts';
import { RecordTree } from '../../shapes/records/record-tree.ts';
import type { Twin, TwinReply, TwinRequest } from '../../twin/twin.ts';
import { GitDatabase } from '../git/database.ts';
import { isSha } from '../git/formats.ts';
import { Mirror } from '../git/mirror.ts';
import { packNew, packRecord, packsOf, sharePack } from '../git/packs.ts';
import { Repository } from './repository.ts';
import { answer } from './requests.ts';
import { Settler } from './settle.ts';
import { settleTracker } from './tracker/settle.ts';

export async function openTwin(initial: RecordTree, context: StartContext): Promise<Twin> {
  const twin = new GithubTwin(initial, context);
  try {
    await twin.load(initial);
    return twin;
  } catch (error) {
    await twin.dispose();
    throw error;
  }
}

class GithubTwin implements Twin {
  readonly #initial: RecordTree;
  readonly #context: StartContext;
  readonly #objects: ObjectStore;
  /** The hashes of the content that `#objects` is known to have. */
  readonly #held: Set<string>;
  /** Content by its blob's SHA, which holds for every load. */
  readonly #contents = new Map<string, Stored>();
  #repository: Repository;
  #latest: { revision: number; tree: RecordTree } | undefined;

  constructor(initial: RecordTree, context: StartContext) {
    this.#initial = initial;
    this.#context = context;
    this.#objects = initial.objects.layer(join(context.folder, 'content'));
    this.#held = new Set(contentsOf(initial));
    this.#repository = new Repository(this.#mirrorOf(initial));
  }

  handle(request: TwinRequest): TwinReply | Promise<TwinReply> {
    return answer(request, this.#repository, this.#initial.records);
  }

  /** All that is new since the load is one pack, however often this is asked for on the way. */
  async snapshot(): Promise<RecordTree> {
    const { store, git } = this.#repository;
    if (this.#latest?.revision === store.revision) return this.#latest.tree;
    const records = store.walk(undefined, { hidden: true });
    // Any record may name a commit, as a review does one that has since been pushed over.
    const pack = await packNew(git, records.flatMap(({ meta = {} }) => Object.values(meta)).filter(isSha));
    if (pack) records.push(packRecord(store, this.#objects.put(pack)));
    const tree = new RecordTree(this.#initial.vocabulary, records, this.#objects);
    this.#latest = { revision: store.revision, tree };
    return tree;
  }

  async load(tree: RecordTree): Promise<void> {
    // Content is read when it is asked for, by when the tree's own store may be gone.
    for (const hash of contentsOf(tree)) {
      if (!this.#held.has(hash)) this.#objects.put(tree.objects.read(hash));
      this.#held.add(hash);
    }
    await this.dispose();
    removeFolder(this.#repository.git.folder);
    const mirror = this.#mirrorOf(tree);
    this.#repository = new Repository(mirror);
    this.#latest = undefined;
    settleTracker(mirror.store);
    await new Settler(this.#repository, mirror, this.#initial.records).settle();
  }

  dispose(): Promise<void> {
    return this.#repository.git[Symbol.asyncDispose]();
  }

  #mirrorOf(tree: RecordTree): Mirror {
    const { folder, scratch } = this.#context;
    const borrow = (): Promise<string[]> =>
      Promise.all(packsOf(tree.records).map((pack) => sharePack(pack, this.#objects, scratch)));
    return new Mirror(
      new GitDatabase(join(folder, 'git'), scratch, borrow),
      tree.edit(),
      this.#objects,
      this.#contents,
    );
  }
}

const contentsOf = ({ records }: RecordTree): string[] =>
  records.walk(undefined, { hidden: true }).flatMap(({ content }) => content?.hash ?? []);
