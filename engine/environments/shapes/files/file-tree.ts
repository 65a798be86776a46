import type { Content, Item, Matches } from '#shared/browse.ts';
import type { FileChange, InlineFileChange } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Findings } from '#shared/profile.ts';
import type { Job } from '../../../support/job.ts';
import { nameOf, parentOf } from '../../../support/paths.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { searchPassages } from '../../search.ts';
import type { Contrast, Part, Passage, Snapshot } from '../../snapshot.ts';
import type { Reword, Wordings } from '../../wording.ts';
import { applyChanges } from './apply.ts';
import { readContent, readText } from './content.ts';
import { diffEntries } from './diff.ts';
import {
  type Entries,
  type Entry,
  type FileEntry,
  parseEntries,
  serialiseEntries,
  sorted,
} from './entries.ts';
import { inlineChange, resolveChange } from './inline.ts';
import { profileFiles } from './profile/profile.ts';
import { rewordEntries, wordingsOf } from './wordings.ts';

const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** The shape `files`: folders, and files whose content is in an object store. */
export class FileTree implements Part {
  readonly shape = 'files';
  readonly entries: Entries;
  readonly objects: ObjectStore;
  #folders: Map<string, [string, Entry][]> | undefined;

  constructor(entries: Iterable<[string, Entry]>, objects: ObjectStore) {
    this.entries = sorted(entries);
    this.objects = objects;
  }

  /** The part `files`, of a state that has no other. */
  static of({ env, parts }: Snapshot): FileTree {
    if (parts.files instanceof FileTree) return parts.files;
    throw new TaskwrightError('broken', `This ${env} state has no files part. Capture it again.`);
  }

  /** A state with only this part. */
  asState(env: string): Snapshot {
    return { env, parts: { files: this } };
  }

  static parse(stored: Buffer, objects: ObjectStore): FileTree {
    return new FileTree(parseEntries(stored), objects);
  }

  *files(): Generator<[string, FileEntry]> {
    for (const [path, entry] of this.entries) if (entry.kind === 'file') yield [path, entry];
  }

  file(path: string): FileEntry {
    const entry = this.entries.get(path);
    if (entry?.kind !== 'file') throw new TaskwrightError('not-found', `There is no file "${path}".`);
    return entry;
  }

  serialise(): Buffer {
    return serialiseEntries(this.entries);
  }

  *references(): Generator<{ hash: string; path: string }> {
    for (const [path, { hash }] of this.files()) yield { hash, path };
  }

  measure(): { items: number; bytes: number } {
    const sizes = Array.from(this.files(), ([, entry]) => entry.size);
    return { items: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
  }

  has(path: string): boolean {
    return this.entries.has(path);
  }

  children(path: string): Item[] {
    if (path !== '' && this.entries.get(path)?.kind !== 'folder') {
      throw new TaskwrightError('not-found', `There is no folder "${path}".`);
    }
    return this.#inside(path)
      .map(([child, entry]) => this.item(child, entry))
      .sort((a, b) => (a.kind === b.kind ? naturally(a.name, b.name) : a.kind === 'folder' ? -1 : 1));
  }

  item(path: string, entry: Entry): Item {
    const common = { path, name: nameOf(path), modifiedAt: new Date(entry.modified / 1000).toISOString() };
    return entry.kind === 'file'
      ? { ...common, kind: 'file', size: entry.size, executable: entry.executable }
      : { ...common, kind: 'folder', size: this.#inside(path).length };
  }

  search(query: string, limit: number, job: Job): Promise<Matches> {
    const itemAt = (path: string): Item => this.item(path, this.entries.get(path) ?? this.file(path));
    return searchPassages([...this.passages()], itemAt, { query, limit, job });
  }

  read(path: string): Content {
    return readContent(path, this.file(path), this.objects);
  }

  *passages(): Generator<Passage> {
    for (const [path, entry] of this.entries) {
      if (entry.kind === 'file') yield { path, size: entry.size, read: () => readText(entry, this.objects) };
      else yield { path, size: 0, read: () => undefined };
    }
  }

  profile(job: Job): Promise<Findings> {
    return profileFiles(this, job);
  }

  wordings(): Wordings {
    return wordingsOf(this);
  }

  async reword(reword: Reword, objects: ObjectStore, job: Job): Promise<FileTree> {
    return new FileTree(await rewordEntries(this, reword, objects, job), objects);
  }

  diff(after: FileTree): FileChange[] {
    return diffEntries(this.entries, after.entries);
  }

  contrast(change: FileChange, objects: ObjectStore): Contrast | undefined {
    const was = 'before' in change ? change.before : undefined;
    const now = 'after' in change ? change.after : undefined;
    if (!was && change.type !== 'file-added') return undefined;
    const [before, after] = [was, now].map((file) => (file ? readText(file, objects)?.text : ''));
    return before === undefined || after === undefined ? undefined : { before, after };
  }

  apply(changes: readonly FileChange[], objects: ObjectStore, at?: Date): FileTree {
    return new FileTree(applyChanges(this.entries, changes, at), objects);
  }

  inline(changes: readonly FileChange[], before: FileTree): InlineFileChange[] {
    return changes.map((change) => inlineChange(change, this.objects, before));
  }

  resolve(changes: readonly InlineFileChange[], objects: ObjectStore): FileChange[] {
    return changes.map((change) => resolveChange(change, this, objects));
  }

  #inside(folder: string): [string, Entry][] {
    if (!this.#folders) {
      this.#folders = new Map();
      for (const pair of this.entries) {
        const siblings = this.#folders.get(parentOf(pair[0]));
        if (siblings) siblings.push(pair);
        else this.#folders.set(parentOf(pair[0]), [pair]);
      }
    }
    return this.#folders.get(folder) ?? [];
  }
}
