import type { Content, Item, Matches } from '#shared/browse.ts';
import type { Change, Diff, InlineChange, InlineDiff } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Findings } from '#shared/profile.ts';
import type { Job } from '../support/job.ts';
import type { ObjectStore } from '../workspace/objects.ts';
import type { Reword, Wordings } from './wording.ts';

/** An item of a state as text. Reading gives undefined if it has none, and only the start of a long one. */
export interface Passage {
  path: string;
  size: number;
  read(): { text: string; truncated: boolean } | undefined;
}

/** The two sides of a change, as texts to compare line by line. */
export interface Contrast {
  before: string;
  after: string;
}

/** One named part of a state. Each shape implements this once, for every environment that uses it. */
export interface Part {
  readonly shape: string;
  /** Where its content is. */
  readonly objects: ObjectStore;
  /** The same bytes for the same content: a state's digest is made from them. */
  serialise(): Buffer;
  /** The hash of each object that it needs, with the item that needs it. */
  references(): Iterable<{ hash: string; path: string }>;
  measure(): { items: number; bytes: number };
  has(path: string): boolean;
  children(path: string): Item[];
  search(query: string, limit: number, job: Job): Promise<Matches>;
  read(path: string): Content;
  /** Every item, with a way to get at its words. */
  passages(): Iterable<Passage>;
  /** What it holds, found without a model: the same every time, and bounded however large it is. */
  profile(job: Job): Promise<Findings>;
  /** Every text in it, whole, and whatever cannot be read as one. */
  wordings(): Wordings;
  /** A copy with those texts changed. New content goes into `objects`, which must also hold its own. */
  reword(reword: Reword, objects: ObjectStore, job: Job): Promise<Part>;
  diff(after: this): Change[];
  /** Undefined if what changed has no text. `objects` holds the content of both sides. */
  contrast(change: Change, objects: ObjectStore): Contrast | undefined;
  /** A copy with the changes made. New content must be in `objects`, and is dated `at`, or else now. */
  apply(changes: readonly Change[], objects: ObjectStore, at?: Date): Part;
  /** The changes that led from `before` to this part, with all that is needed to make it again. */
  inline(changes: readonly Change[], before: this): InlineChange[];
  /** Changes that can be applied to this part. Their content is put into `objects`. */
  resolve(changes: readonly InlineChange[], objects: ObjectStore): Change[];
}

/** Everything that an environment holds at one moment. Immutable. */
export interface Snapshot {
  readonly env: string;
  readonly parts: Readonly<Record<string, Part>>;
}

/** The named part, or the first. */
export function partOf(snapshot: Snapshot, name?: string): Part {
  const part = Object.entries(snapshot.parts).find(([key]) => name === undefined || key === name)?.[1];
  if (part) return part;
  const names = Object.keys(snapshot.parts).join(', ');
  throw new TaskwrightError('not-found', `This state has no part "${name}". It has: ${names}.`);
}

export function diffSnapshots(before: Snapshot, after: Snapshot): Diff {
  const diff: Diff = {};
  for (const [name, part] of Object.entries(before.parts)) {
    const changes = part.diff(partOf(after, name));
    if (changes.length > 0) diff[name] = changes;
  }
  return diff;
}

export function applyDiff(snapshot: Snapshot, diff: Diff, objects: ObjectStore, at?: Date): Snapshot {
  const parts = { ...snapshot.parts };
  for (const [name, changes] of Object.entries(diff)) {
    parts[name] = partOf(snapshot, name).apply(changes, objects, at);
  }
  return { env: snapshot.env, parts };
}

export function inlineDiff(before: Snapshot, after: Snapshot): InlineDiff {
  const diff: InlineDiff = {};
  for (const [name, was] of Object.entries(before.parts)) {
    const now = partOf(after, name);
    const changes = now.inline(was.diff(now), was);
    if (changes.length > 0) diff[name] = changes;
  }
  return diff;
}

/** `objects` must also hold the snapshot's own content. */
export function applyInline(snapshot: Snapshot, diff: InlineDiff, objects: ObjectStore, at?: Date): Snapshot {
  const parts = Object.entries(diff).map(([name, changes]) => [
    name,
    partOf(snapshot, name).resolve(changes, objects),
  ]);
  return applyDiff(snapshot, Object.fromEntries(parts), objects, at);
}
