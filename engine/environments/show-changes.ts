import { structuredPatch } from 'diff';
import { describeChange, type InlineDiff } from '#shared/diff.ts';
import { count } from '#shared/format.ts';
import { expandReferences, toReferences, type Variables } from '../sandboxes/references.ts';
import type { ObjectStore } from '../workspace/objects.ts';
import { partOf, type Snapshot } from './snapshot.ts';

/** A change for people to read. `patch` is the start of a unified diff, without its header. */
export interface ShownChange {
  summary: string;
  patch?: string;
}

export interface PatchSize {
  lines: number;
  columns: number;
  context: number;
  /** Texts that differ in more lines are compared only at their start. */
  edits: number;
}

const GLIMPSE: PatchSize = { lines: 12, columns: 160, context: 1, edits: 400 };

export interface ShowOptions {
  /** How many changes are listed, and how many of those get a patch. */
  most?: number;
  patches?: number;
  size?: PatchSize;
  variables?: Variables;
  /** Takes the diff's content, and must hold the snapshot's. Left out, it is the snapshot's own store. */
  objects?: ObjectStore;
}

export function showChanges(snapshot: Snapshot, diff: InlineDiff, options: ShowOptions): ShownChange[] {
  const { most = Number.POSITIVE_INFINITY, patches = most, size, variables = {} } = options;
  const all = Object.entries(expandReferences(diff, variables)).flatMap(([name, changes]) =>
    changes.map((inline) => ({ part: partOf(snapshot, name), inline })),
  );
  const shown = all.slice(0, most).flatMap(({ part, inline }, at) => {
    const objects = options.objects ?? part.objects;
    return part.resolve([inline], objects).map((change): ShownChange => {
      const texts = at < patches ? toReferences(part.contrast(change, objects), variables) : undefined;
      return { summary: describeChange(change), patch: texts && patchOf(texts.before, texts.after, size) };
    });
  });
  if (all.length > most) shown.push({ summary: `and ${count(all.length - most, 'more change')}` });
  return shown;
}

export function patchOf(before: string, after: string, size = GLIMPSE): string | undefined {
  const { context, edits, columns } = size;
  const diff = (a: string, b: string) =>
    structuredPatch('', '', a, b, '', '', { context, maxEditLength: edits });
  const start = (text: string): string => text.split('\n', edits / 2).join('\n');
  const { hunks = [] } = diff(before, after) ?? diff(start(before), start(after)) ?? {};
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  const cut = (line: string): string => (line.length > columns ? `${line.slice(0, columns)}...` : line);
  return lines.slice(0, size.lines).map(cut).join('\n') || undefined;
}
