import { canonical, type Fields, isRef, type StoredRecord } from '#shared/records.ts';
import type { RecordStore } from '../../../shapes/records/store.ts';
import { Uncovered } from '../../../twin/twin.ts';
import { inSeconds } from '../../git/formats.ts';
import type { Context } from '../context.ts';
import { notFound, numericId, OWNER } from '../protocol.ts';

/** A field as a text, or as a list of names, whatever a mutator has left there. */
export const textOf = (value: unknown): string => String(value ?? '');
export const namesOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);
export const sameName = (one: unknown, other: unknown): boolean =>
  textOf(one).toLowerCase() === textOf(other).toLowerCase();

export const idOf = ({ id, meta }: StoredRecord): number => Number(meta?.id ?? numericId(id));
export const numberOf = ({ meta }: StoredRecord): number => Number(meta?.number);
export const authorOf = ({ meta }: StoredRecord): string => textOf(meta?.user) || OWNER;
export const isOpen = ({ fields }: StoredRecord): boolean => fields.state === 'open';
export const isMerged = ({ fields }: StoredRecord): boolean => fields.state === 'merged';
export const stateOf = (record: StoredRecord): string => (isOpen(record) ? 'open' : 'closed');
export const createdAt = ({ meta }: StoredRecord): string => textOf(meta?.created_at ?? meta?.submitted_at);
export const updatedAt = (record: StoredRecord): string =>
  textOf(record.meta?.updated_at) || createdAt(record);
export const closedAt = (record: StoredRecord): string | null =>
  isOpen(record) ? null : textOf(record.meta?.closed_at) || updatedAt(record);
export const mergedAt = (pull: StoredRecord): string | null =>
  isMerged(pull) ? textOf(pull.meta?.merged_at) || closedAt(pull) : null;

const trackers = new WeakMap<RecordStore, Tracker>();

/** The tracker's records, indexed once for each revision of the store, so that a list costs no more than its page. */
export class Tracker {
  /** Issues and pull requests, by their numbers. */
  readonly items: StoredRecord[];
  readonly milestones: StoredRecord[];
  readonly labels: StoredRecord[];
  readonly #store: RecordStore;
  readonly #revision: number;
  readonly #labels: Map<string, StoredRecord>;
  /** The items that refer to each parent or milestone. */
  readonly #members = new Map<string, StoredRecord[]>();

  private constructor(store: RecordStore) {
    const all = store.childrenOf(store.root.id);
    const ofKind = (...kinds: string[]): StoredRecord[] => all.filter(({ kind }) => kinds.includes(kind));
    this.#store = store;
    this.#revision = store.revision;
    this.items = ofKind('issue', 'pull').sort((a, b) => numberOf(a) - numberOf(b));
    this.milestones = ofKind('milestone');
    this.labels = ofKind('label');
    this.#labels = new Map(this.labels.map((label) => [textOf(label.fields.name).toLowerCase(), label]));
    for (const item of this.items)
      for (const { $ref } of [item.fields.parent, item.fields.milestone].filter(isRef))
        this.#members.get($ref)?.push(item) ?? this.#members.set($ref, [item]);
  }

  static of(store: RecordStore): Tracker {
    const known = trackers.get(store);
    const tracker = known && known.#revision === store.revision ? known : new Tracker(store);
    trackers.set(store, tracker);
    return tracker;
  }

  get pulls(): StoredRecord[] {
    return this.items.filter(({ kind }) => kind === 'pull');
  }

  label(name: unknown): StoredRecord | undefined {
    return this.#labels.get(textOf(name).toLowerCase());
  }

  /** What a field refers to, unless that is gone. */
  target(value: unknown): StoredRecord | undefined {
    return isRef(value) ? this.#store.find(value.$ref) : undefined;
  }

  /** An issue's sub-issues, or a milestone's items. */
  membersOf({ id }: StoredRecord): readonly StoredRecord[] {
    return this.#members.get(id) ?? [];
  }

  /** Of every issue and pull request. */
  allOf(kind: string): StoredRecord[] {
    return this.items.flatMap(({ id }) => this.#store.childrenOf(id, kind));
  }
}

export function withNumber(records: readonly StoredRecord[], number: unknown): StoredRecord | undefined {
  return records.find((record) => numberOf(record) === Number(number));
}

export function withId(records: readonly StoredRecord[], id: unknown): StoredRecord | undefined {
  return records.find((record) => idOf(record) === Number(id));
}

export function found<T>(thing: T | undefined): T {
  if (thing === undefined) throw notFound();
  return thing;
}

/** The issue or pull request that the path names. */
export function itemAt({ store, params }: Context): StoredRecord {
  if (params.issue_number === 'events') throw new Uncovered("a repository's issue events");
  return found(withNumber(Tracker.of(store).items, params.issue_number));
}

export const pullAt = ({ store, params }: Context): StoredRecord =>
  found(withNumber(Tracker.of(store).pulls, params.pull_number));

export const nextNumber = (records: readonly StoredRecord[]): number =>
  records.reduce((most, record) => Math.max(most, numberOf(record) || 0), 0) + 1;

export const now = (store: RecordStore): string => inSeconds(store.tick());

/** A state that was captured from a twin keeps that twin's numeric ids, which this one would give again. */
export function freshId(store: RecordStore, fields: Fields): string {
  store.seedIds(canonical(fields));
  const kept = new Set(store.walk().map(({ meta }) => meta?.id));
  for (;;) {
    const id = store.newId();
    if (!kept.has(numericId(id))) return id;
  }
}

/** Adds a record as the client's, and marks what it is in as updated. */
export function addRecord(
  store: RecordStore,
  record: Omit<StoredRecord, 'id'> & { parent: string },
): StoredRecord {
  const time = now(store);
  if (record.parent !== store.root.id && !record.hidden)
    store.update(record.parent, {}, { updated_at: time });
  const meta = { user: OWNER, created_at: time, updated_at: time, ...record.meta };
  return store.put({ ...record, id: freshId(store, record.fields), meta });
}

export function editRecord(
  store: RecordStore,
  { id }: StoredRecord,
  fields: Fields,
  meta?: Fields,
): StoredRecord {
  const time = now(store);
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const closes = fields.state !== undefined && fields.state !== 'open' && isOpen(store.get(id));
  return store.update(id, Object.fromEntries(given), {
    updated_at: time,
    ...(closes && { closed_at: time, closed_by: OWNER }),
    ...meta,
  });
}
