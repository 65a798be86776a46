import type { Content, Item, Matches } from '#shared/browse.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Findings } from '#shared/profile.ts';
import {
  canonical,
  type Fields,
  type InlineRecordChange,
  type RecordChange,
  type StoredRecord,
} from '#shared/records.ts';
import type { Job } from '../../../support/job.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { searchPassages } from '../../search.ts';
import type { Contrast, Part, Passage, Snapshot } from '../../snapshot.ts';
import type { Reword, Wordings } from '../../wording.ts';
import { readContent } from '../files/content.ts';
import { applyChanges, inlineChange, resolveChange } from './apply.ts';
import { diffRecords } from './diff.ts';
import { Outline } from './outline.ts';
import { profileRecords } from './profile.ts';
import { mapRefs } from './refs.ts';
import { RecordStore, type Records } from './store.ts';
import type { Kind, Vocabulary, VocabularyOf } from './vocabulary.ts';
import { rewordRecords, textOfRecord, textOfSide, wordingsOf } from './words.ts';

/** The shape `records`: a tree of JSON records, in the vocabulary of one service. */
export class RecordTree implements Part {
  readonly shape = 'records';
  readonly vocabulary: Vocabulary;
  readonly records: Records;
  readonly objects: ObjectStore;
  #visible: StoredRecord[] | undefined;
  #outlined: Outline | undefined;

  /** Siblings must be in their order. */
  constructor(vocabulary: Vocabulary, records: Iterable<StoredRecord>, objects: ObjectStore) {
    this.vocabulary = vocabulary;
    this.records = new RecordStore(records);
    this.objects = objects;
  }

  static parse(stored: Buffer, objects: ObjectStore, vocabularyOf: VocabularyOf): RecordTree {
    // The first line names the vocabulary.
    const [, ...records] = stored
      .toString()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    return new RecordTree(vocabularyOf(records), records, objects);
  }

  /** The one part of a state that has only records. */
  static of({ env, parts }: Snapshot): RecordTree {
    if (parts.records instanceof RecordTree) return parts.records;
    throw new Error(`A ${env} state must hold records.`);
  }

  /** A state with only this part. */
  get snapshot(): Snapshot {
    return { env: this.vocabulary.name, parts: { records: this } };
  }

  /** The root first, and each before its children. */
  get visible(): readonly StoredRecord[] {
    this.#visible ??= this.records.walk();
    return this.#visible;
  }

  /** A store to change, which leaves this as it is. */
  edit(): RecordStore {
    return new RecordStore(this.records.walk(undefined, { hidden: true }));
  }

  /** What a store holds now. */
  with(store: Records, objects = this.objects): RecordTree {
    return new RecordTree(this.vocabulary, store.walk(undefined, { hidden: true }), objects);
  }

  kindOf({ kind }: Pick<StoredRecord, 'kind'>): Kind {
    return this.vocabulary.kinds[kind] ?? { noun: kind, title: 'name' };
  }

  titleOf(record: StoredRecord): string {
    return String(record.fields[this.kindOf(record).title] ?? '');
  }

  /** Its fields as any copy of the state has them: each reference is its target's title, or null if that is gone. */
  portable({ fields }: StoredRecord): Fields {
    return mapRefs(fields, ({ $ref }) => {
      const target = this.records.find($ref);
      return target && !this.records.isHidden(target) ? this.titleOf(target) : null;
    });
  }

  /** Whether a verifier's reader gives this field of a record. */
  isRead({ kind }: StoredRecord, field: string): boolean {
    return this.vocabulary.reading.fields?.[kind]?.includes(field) ?? true;
  }

  /** A text as a verifier reads it in any copy of the state, without what a harness writes into it. */
  steady(text: string): string {
    const { unsteady } = this.vocabulary.reading;
    return (unsteady ? text.replace(unsteady.text, '') : text).replace(
      /^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g,
      '',
    );
  }

  /** Undefined for one that is hidden, or not there. */
  pathOf(id: string): string | undefined {
    return this.#outline.paths.get(id);
  }

  at(path: string): StoredRecord | undefined {
    return this.#outline.records.get(path);
  }

  serialise(): Buffer {
    const lines = [{ vocabulary: this.vocabulary.name }, ...this.records.walk(undefined, { hidden: true })];
    return Buffer.from(`${lines.map(canonical).join('\n')}\n`);
  }

  *references(): Generator<{ hash: string; path: string }> {
    for (const { id, kind, content } of this.records.walk(undefined, { hidden: true }))
      if (content) yield { hash: content.hash, path: this.pathOf(id) ?? `a ${kind}` };
  }

  measure(): { items: number; bytes: number } {
    const records = this.records.walk(undefined, { hidden: true }).slice(1);
    const contents = new Map(records.map(({ content }) => [content?.hash, content?.size ?? 0]));
    const sizes = [...contents.values(), ...records.map(({ fields }) => JSON.stringify(fields).length)];
    return { items: this.visible.length - 1, bytes: sizes.reduce((sum, size) => sum + size, 0) };
  }

  has(path: string): boolean {
    return this.#outline.has(path);
  }

  children(path: string): Item[] {
    this.#expect(path);
    return this.#outline.children(path);
  }

  search(query: string, limit: number, job: Job): Promise<Matches> {
    const passages = [...this.passages()].filter(({ path }) => path !== '');
    return searchPassages(passages, (path) => this.#outline.item(path), { query, limit, job });
  }

  read(path: string): Content {
    this.#expect(path);
    const record = this.at(path);
    if (!record) return { kind: 'opaque', size: 0, reason: 'This only groups what is in it.' };
    if (record.content) return readContent(path, record.content, this.objects);
    const text = textOfRecord(this, record, this.objects) ?? '';
    return { kind: 'record', size: text.length, record, text };
  }

  *passages(): Generator<Passage> {
    for (const [path, record] of this.#outline.records) {
      const read = (): ReturnType<Passage['read']> => {
        const text = textOfRecord(this, record, this.objects);
        return text === undefined ? undefined : { text, truncated: false };
      };
      yield { path, size: record.content?.size ?? JSON.stringify(record.fields).length, read };
    }
  }

  profile(job: Job): Promise<Findings> {
    return profileRecords(this, job);
  }

  wordings(): Wordings {
    return wordingsOf(this);
  }

  async reword(reword: Reword, objects: ObjectStore): Promise<RecordTree> {
    return new RecordTree(this.vocabulary, rewordRecords(this, reword), objects);
  }

  diff(after: RecordTree): RecordChange[] {
    return after === this ? [] : diffRecords(this, after);
  }

  contrast(change: RecordChange, objects: ObjectStore): Contrast | undefined {
    const sides = [
      'before' in change ? change.before : undefined,
      'after' in change ? change.after : undefined,
    ];
    const [before, after] = sides.map((record) => (record ? textOfSide(this, record, objects) : ''));
    return before === undefined || after === undefined ? undefined : { before, after };
  }

  apply(changes: readonly RecordChange[], objects: ObjectStore): RecordTree {
    const store = this.edit();
    applyChanges(store, changes);
    return this.with(store, objects);
  }

  inline(changes: readonly RecordChange[], before: RecordTree): InlineRecordChange[] {
    return changes.map((change) => inlineChange(change, before, this.objects));
  }

  resolve(changes: readonly InlineRecordChange[], objects: ObjectStore): RecordChange[] {
    return changes.map((change) => resolveChange(change, this, objects));
  }

  get #outline(): Outline {
    this.#outlined ??= new Outline(this);
    return this.#outlined;
  }

  #expect(path: string): void {
    if (!this.has(path)) throw new TaskwrightError('not-found', `There is nothing at "${path}".`);
  }
}
