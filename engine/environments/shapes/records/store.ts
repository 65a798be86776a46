import { TaskwrightError } from '#shared/errors.ts';
import type { Fields, StoredRecord } from '#shared/records.ts';
import { sha256 } from '../../../support/hash.ts';

/** The hidden record that holds the logical clock. */
const CLOCK = 'clock';
const EPOCH = '2025-01-06T09:00:00.000Z';
/** Notion rounds its times to the minute. */
const TICK_MS = 60_000;
const TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/;

/** A tree of records that can be changed. The records themselves never are, so copies of a store share them. */
export class RecordStore {
  readonly #records = new Map<string, StoredRecord>();
  readonly #children = new Map<string | null, string[]>();
  /** Rises with each change, so that what is derived from the store can tell when it is out of date. */
  revision = 0;
  #seed = 'record';

  /** In any order that has siblings in theirs. */
  constructor(records: Iterable<StoredRecord>) {
    for (const record of records) {
      this.#records.set(record.id, record);
      this.#siblings(record.parent).push(record.id);
    }
  }

  get root(): StoredRecord {
    return this.get(this.#children.get(null)?.[0] ?? '');
  }

  /** Also a hidden one. */
  find(id: string): StoredRecord | undefined {
    return this.#records.get(id);
  }

  get(id: string): StoredRecord {
    const record = this.#records.get(id);
    if (record) return record;
    throw new TaskwrightError('bad-input', `There is no record with the id "${id}".`);
  }

  /** In their order, without those that are hidden. */
  childrenOf(parent: string, kind?: string): StoredRecord[] {
    return this.allChildrenOf(parent).filter((each) => !each.hidden && (!kind || each.kind === kind));
  }

  allChildrenOf(parent: string): StoredRecord[] {
    return (this.#children.get(parent) ?? []).map((id) => this.get(id));
  }

  /** A record and all below it, each before its children. */
  walk(from = this.root, { hidden = false } = {}): StoredRecord[] {
    const [found, waiting]: [StoredRecord[], StoredRecord[]] = [[], [from]];
    for (let record = waiting.pop(); record; record = waiting.pop()) {
      found.push(record);
      const children = hidden ? this.allChildrenOf(record.id) : this.childrenOf(record.id);
      for (const child of children.reverse()) waiting.push(child);
    }
    return found;
  }

  /** Whether it, or anything above it, is hidden. */
  isHidden({ hidden, parent }: StoredRecord): boolean {
    return hidden === true || (parent !== null && this.isHidden(this.get(parent)));
  }

  /** Adds a record, or replaces the one with its id. It `follows` that sibling, or none, or else stays or comes last. */
  put(record: StoredRecord, follows?: string | null): StoredRecord {
    const old = this.#records.get(record.id);
    if (record.parent !== null) this.get(record.parent);
    this.#records.set(record.id, record);
    this.revision++;
    if (old && old.parent === record.parent && follows === undefined) return record;
    if (old) this.#detach(old);
    const siblings = this.#siblings(record.parent);
    const after = follows ? siblings.lastIndexOf(follows) : -1;
    siblings.splice(follows === null ? 0 : after < 0 ? siblings.length : after + 1, 0, record.id);
    return record;
  }

  /** Changes some of a record's fields and meta, and leaves the others. */
  update(id: string, fields: Fields, meta?: Fields): StoredRecord {
    const old = this.get(id);
    return this.put({
      ...old,
      fields: { ...old.fields, ...fields },
      ...(meta && { meta: { ...old.meta, ...meta } }),
    });
  }

  /** With all below it. */
  remove(id: string): void {
    const record = this.get(id);
    const gone = this.walk(record, { hidden: true });
    this.#detach(record);
    for (const each of gone) {
      this.#records.delete(each.id);
      this.#children.delete(each.id);
    }
    this.revision++;
  }

  /** Makes new ids depend on a request, so that states built apart share none that a diff would take for one record. */
  seedIds(request: string): void {
    this.#seed = sha256(`${this.#clock().serial} ${request}`);
  }

  /** A UUID that no record has. The same writes on the same state always get the same ones. */
  newId(): string {
    for (;;) {
      const serial = Number(this.#clock().serial) + 1;
      this.update(CLOCK, {}, { serial });
      const hex = sha256(`${this.#seed} ${serial}`);
      const id = hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
      if (!this.#records.has(id)) return id;
    }
  }

  /** The time of a write: a minute after the last, and after every time in the state. */
  tick(): Date {
    const now = new Date(Date.parse(String(this.#clock().now)) + TICK_MS);
    this.update(CLOCK, {}, { now: now.toISOString() });
    return now;
  }

  /** The time of the last write, or the latest in the state. */
  now(): Date {
    const known = this.#records.get(CLOCK)?.meta;
    return known ? new Date(String(known.now)) : this.#latestTime();
  }

  /** For a clock that was brought here from other records than these, which may be later than it. */
  catchUp(): void {
    if (this.#records.has(CLOCK)) this.update(CLOCK, {}, { now: this.#latestTime().toISOString() });
  }

  #latestTime(): Date {
    const times = [...this.#records.values()].flatMap(({ meta = {} }) => Object.values(meta));
    return new Date(
      times.reduce<string>(
        (latest, each) => (typeof each === 'string' && TIME.test(each) && each > latest ? each : latest),
        EPOCH,
      ),
    );
  }

  #clock(): Fields {
    const known = this.#records.get(CLOCK)?.meta;
    if (known) return known;
    const meta = { serial: 0, now: this.now().toISOString() };
    this.put({ id: CLOCK, kind: CLOCK, parent: this.root.id, fields: {}, meta, hidden: true });
    return meta;
  }

  #siblings(parent: string | null): string[] {
    const siblings = this.#children.get(parent) ?? [];
    this.#children.set(parent, siblings);
    return siblings;
  }

  #detach({ id, parent }: StoredRecord): void {
    const siblings = this.#siblings(parent);
    siblings.splice(siblings.lastIndexOf(id), 1);
  }
}

/** A store that is only read. */
export type Records = Pick<
  RecordStore,
  'root' | 'find' | 'get' | 'childrenOf' | 'allChildrenOf' | 'walk' | 'isHidden' | 'now'
>;
