import { canonical, type StoredRecord } from '#shared/records.ts';
import { groupBy } from '../../../support/collections.ts';
import type { RecordTree } from './record-tree.ts';
import type { RecordStore } from './store.ts';

/** A copy's id is that of the record it was copied into, this, and the original's. */
export const COPIED = '|';

/** Gives `target` copies of all below `source`. */
export function copyBelow(store: RecordStore, source: string, target: string): void {
  const idOf = (id: string | null): string => (id === source ? target : `${target}${COPIED}${id}`);
  for (const record of store.walk(store.get(source)).slice(1))
    store.put({ ...record, id: idOf(record.id), parent: idOf(record.parent) });
}

/**
 * Says which record of an earlier state each later one is: the one with its id, or else the one with its content,
 * its title or its place. So what was deleted and made again is a move or an edit, and two copies do not differ.
 */
export class Matching {
  /** The earlier records, and the copies that new ones started with. */
  readonly base: RecordStore;
  /** The earlier id, by the later. */
  readonly ids = new Map<string, string>();
  /** By a new record's id, the one that it started as a copy of. */
  readonly copies = new Map<string, string>();
  readonly #taken = new Set<string>();
  readonly #before: RecordTree;
  readonly #after: RecordTree;
  #strays: Map<string, StoredRecord[]> | undefined;

  constructor(before: RecordTree, after: RecordTree) {
    this.#before = before;
    this.#after = after;
    this.base = before.edit();
    this.#pair(after.records.root, this.base.root);
    const later = after.visible;
    for (const record of later.slice(1)) {
      const old = before.records.find(record.id);
      if (old?.kind === record.kind && !this.#taken.has(old.id) && !before.records.isHidden(old))
        this.#pair(record, old);
    }
    // What stayed where it was comes first, so that a newcomer with the same words cannot take its place.
    for (const parent of later) this.#matchChildren(parent, false);
    for (const parent of later) this.#matchChildren(parent, true);
  }

  isTaken(id: string): boolean {
    return this.#taken.has(id);
  }

  #pair(record: StoredRecord, old: StoredRecord): void {
    this.ids.set(record.id, old.id);
    this.#taken.add(old.id);
  }

  #matchChildren(parent: StoredRecord, loosely: boolean): void {
    const [after, before] = [this.#after, this.#before];
    const unmatched = (): StoredRecord[] =>
      after.records.childrenOf(parent.id).filter(({ id }) => !this.ids.has(id));
    if (unmatched().length === 0) return;
    const home = this.ids.get(parent.id);
    const siblings = home === undefined ? [] : this.base.childrenOf(home);
    const by = (keyOf: (tree: RecordTree, record: StoredRecord) => string | undefined): void => {
      const free = groupBy(
        siblings.filter(({ id }) => !this.#taken.has(id)),
        (each) => keyOf(before, each) ?? '',
      );
      for (const record of unmatched()) {
        const key = keyOf(after, record);
        const old = key && free.get(key)?.shift();
        if (old) this.#pair(record, old);
      }
    };
    by(signatureOf);
    by(titleKeyOf);
    if (!loosely) return;
    by((tree, { kind, content }) =>
      tree.kindOf({ kind }).unique && content?.size ? kind + content.hash : undefined,
    );
    for (const record of unmatched()) this.#findElsewhere(record);
    this.#matchByPlace(after.records.childrenOf(parent.id), siblings);
    for (const record of unmatched()) if (after.kindOf(record).copies) this.#startAsCopy(record, siblings);
  }

  #findElsewhere(record: StoredRecord): void {
    if (!this.#after.kindOf(record).movable || !this.#after.titleOf(record)) return;
    this.#strays ??= groupBy(
      this.#before.visible.filter(({ id }) => !this.#taken.has(id)),
      (each) => signatureOf(this.#before, each),
    );
    const old = this.#strays.get(signatureOf(this.#after, record))?.find(({ id }) => !this.#taken.has(id));
    if (old) this.#pair(record, old);
  }

  /** A newcomer that stands where one of its kind has gone is that one, edited. */
  #matchByPlace(children: StoredRecord[], siblings: StoredRecord[]): void {
    const isOrdered = (record: StoredRecord): boolean => this.#after.kindOf(record).ordered === true;
    const old = siblings.filter(isOrdered);
    const places = new Map(old.map(({ id }, at) => [id, at]));
    let next = 0;
    for (const record of children.filter(isOrdered)) {
      const candidate = old[next];
      if (!this.ids.has(record.id) && candidate?.kind === record.kind && !this.#taken.has(candidate.id))
        this.#pair(record, candidate);
      next = (places.get(this.ids.get(record.id) ?? '') ?? next - 1) + 1;
    }
  }

  #startAsCopy(record: StoredRecord, siblings: StoredRecord[]): void {
    const own = new Set(
      this.#after.records.childrenOf(record.id).map((each) => signatureOf(this.#after, each)),
    );
    const likeness = ({ id }: StoredRecord): number =>
      this.base
        .childrenOf(id)
        .reduce((sum, each) => sum + (own.has(signatureOf(this.#before, each)) ? 1 : -1), 0);
    const [best] = siblings
      .filter(({ kind }) => kind === record.kind)
      .map((source) => ({ source, likeness: likeness(source) }))
      .sort((a, b) => b.likeness - a.likeness);
    if (!best || best.likeness <= 0 || this.base.find(record.id)) return;
    this.#pair(record, this.base.put({ ...record, parent: best.source.parent }));
    this.copies.set(record.id, best.source.id);
    copyBelow(this.base, best.source.id, record.id);
  }
}

const signatureOf = (tree: RecordTree, record: StoredRecord): string =>
  canonical([record.kind, tree.portable(record), record.content?.hash]);

/** Two commits with one message are two commits. */
function titleKeyOf(tree: RecordTree, record: StoredRecord): string | undefined {
  const title = tree.titleOf(record);
  return title && !tree.kindOf(record).log ? `${record.kind} ${title}` : undefined;
}
