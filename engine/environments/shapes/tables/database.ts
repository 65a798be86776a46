import type { Content, Item, Matches } from '#shared/browse.ts';
import { DatabaseObject, type InlineObjectChange, type ObjectChange } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Findings } from '#shared/profile.ts';
import type { Job } from '../../../support/job.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { type Contrast, type Part, type Passage, partOf, type Snapshot } from '../../snapshot.ts';
import type { Reword, Wordings } from '../../wording.ts';
import { childrenOf, passagesOf, searchDatabase } from './browse.ts';
import { contrastObject } from './contrast.ts';
import { applyChanges, diffDatabases, movedPositions } from './diff.ts';
import { inlineChange, resolveChange } from './inline.ts';
import { profileDatabase } from './profile/profile.ts';
import type { Rows } from './row-diff.ts';
import { rewordObjects, wordingsOf } from './wordings.ts';

/** The shape `tables`: a database's objects as SQL, with each table's rows in an object store. */
export class Database implements Part {
  readonly shape = 'tables';
  /** By path, in an order in which they can be made. */
  readonly entries: ReadonlyMap<string, DatabaseObject>;
  readonly objects: ObjectStore;

  constructor(entries: Iterable<DatabaseObject>, objects: ObjectStore) {
    // Through JSON, so that equal objects have the same keys in the same order, however they were made.
    const plain = Array.from(entries, (each) => DatabaseObject.parse(JSON.parse(JSON.stringify(each))));
    this.entries = new Map(plain.map((object) => [object.path, object]));
    this.objects = objects;
  }

  static parse(stored: Buffer, objects: ObjectStore): Database {
    const lines = stored.toString().split('\n').filter(Boolean);
    return new Database(
      lines.map((line) => JSON.parse(line)),
      objects,
    );
  }

  get(path: string): DatabaseObject {
    const object = this.entries.get(path);
    if (!object) throw new TaskwrightError('not-found', `The database has no "${path}".`);
    return object;
  }

  rowsOf(path: string): Rows | undefined {
    const table = this.entries.get(path)?.table;
    return table && { table, objects: this.objects };
  }

  serialise(): Buffer {
    return Buffer.from(Array.from(this.entries.values(), (object) => `${JSON.stringify(object)}\n`).join(''));
  }

  *references(): Generator<{ hash: string; path: string }> {
    for (const { path, table } of this.entries.values()) {
      for (const { hash } of table?.chunks ?? []) yield { hash, path };
    }
  }

  measure(): { items: number; bytes: number } {
    const sizes = Array.from(this.passages(), ({ size }) => size);
    return { items: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
  }

  has(path: string): boolean {
    return [...this.entries.keys()].some((known) => known === path || known.startsWith(`${path}/`));
  }

  children(path: string): Item[] {
    return childrenOf(this, path);
  }

  search(query: string, limit: number, job: Job): Promise<Matches> {
    return searchDatabase(this, query, limit, job);
  }

  read(path: string): Content {
    const object = this.get(path);
    return { kind: 'object', size: object.sql.length, object };
  }

  passages(): Iterable<Passage> {
    return passagesOf(this);
  }

  profile(job: Job): Promise<Findings> {
    return profileDatabase(this, job);
  }

  wordings(): Wordings {
    return wordingsOf(this);
  }

  async reword(reword: Reword, objects: ObjectStore, job: Job): Promise<Database> {
    return new Database(await rewordObjects(this, reword, objects, job), objects);
  }

  diff(after: Database): ObjectChange[] {
    return diffDatabases(this, after);
  }

  contrast(change: ObjectChange, objects: ObjectStore): Contrast {
    return contrastObject(change, objects);
  }

  apply(changes: readonly ObjectChange[], objects: ObjectStore): Database {
    return new Database(applyChanges(this, changes).values(), objects);
  }

  inline(changes: readonly ObjectChange[], before: Database): InlineObjectChange[] {
    if (changes.length > 0) return changes.map((change) => inlineChange(change, this.objects));
    // No change carries them, but a verifier may well ask where a sequence stands.
    return movedPositions(before, this).map(([path, position]) => ({
      type: 'object-edited',
      path,
      positions: { [path]: position },
    }));
  }

  resolve(changes: readonly InlineObjectChange[], objects: ObjectStore): ObjectChange[] {
    return changes.map((change) => resolveChange(change, this, objects));
  }
}

/** The one part of a state that has only tables. */
export function databaseOf(snapshot: Snapshot): Database {
  const part = partOf(snapshot, 'database');
  if (part instanceof Database) return part;
  throw new Error(`A ${snapshot.env} state must hold tables, and not ${part.shape}.`);
}
