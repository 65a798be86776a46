import { z } from 'zod';
import { describeObjectChange, InlineObjectChange, ObjectChange, objectOf } from './database.ts';
import { describeRecordChange, InlineRecordChange, RecordChange } from './records.ts';

export const FileVersion = z.object({ hash: z.string(), size: z.number(), executable: z.boolean() });
export type FileVersion = z.infer<typeof FileVersion>;

const path = z.string();

/** Changes to a part whose shape is files. A moved file has the same bytes, unless `before` is set. */
export const FileChange = z.discriminatedUnion('type', [
  z.object({ type: z.literal('file-added'), path, after: FileVersion }),
  z.object({ type: z.literal('file-edited'), path, before: FileVersion, after: FileVersion }),
  z.object({ type: z.literal('file-removed'), path, before: FileVersion }),
  z.object({
    type: z.literal('file-moved'),
    path,
    from: path,
    before: FileVersion.optional(),
    after: FileVersion,
  }),
  z.object({ type: z.literal('folder-added'), path }),
  z.object({ type: z.literal('folder-removed'), path }),
]);
export type FileChange = z.infer<typeof FileChange>;

/** Each shape adds its changes to this union. */
export const Change = z.discriminatedUnion('type', [
  ...FileChange.options,
  ...ObjectChange.options,
  ...RecordChange.options,
]);
export type Change = z.infer<typeof Change>;

export const isFileChange = (change: Change): change is FileChange => /^(file|folder)-/.test(change.type);
export const isRecordChange = (change: Change): change is RecordChange => change.type.startsWith('record-');

/** The changes to each part of a state, by the part's name. Unchanged parts are left out. */
export const Diff = z.record(z.string(), z.array(Change));
export type Diff = z.infer<typeof Diff>;

/** Text, or `base64` for other bytes. */
const content = { text: z.string().optional(), base64: z.string().optional() };

/** Left out, a new file is not executable, and any other stays as it was. */
const executable = z.boolean().optional();

export const InlineFileChange = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['file-added', 'file-edited']), path, ...content, executable }),
  z.strictObject({ type: z.literal('file-moved'), from: path, path, ...content, executable }),
  z.strictObject({ type: z.enum(['file-removed', 'folder-added', 'folder-removed']), path }),
]);
export type InlineFileChange = z.infer<typeof InlineFileChange>;

/** A change that carries its content and names no hash, so that it can be written by hand and kept. */
export const InlineChange = z.discriminatedUnion('type', [
  ...InlineFileChange.options,
  ...InlineObjectChange.options,
  ...InlineRecordChange.options,
]);
export type InlineChange = z.infer<typeof InlineChange>;

export const InlineDiff = z.record(z.string(), z.array(InlineChange));
export type InlineDiff = z.infer<typeof InlineDiff>;

export function countChanges(diff: Diff): number {
  return Object.values(diff).reduce((sum, changes) => sum + changes.length, 0);
}

/** Words for all changes like it, such as "file moved" or "index added". */
export function kindOfChange(change: Change): string {
  const words = change.type.replace('-', ' ');
  if (isFileChange(change)) return words;
  return words.replace(/^\w+/, isRecordChange(change) ? change.noun : objectOf(change).kind);
}

export function describeChange(change: Change): string {
  switch (change.type) {
    case 'file-added':
      return `added ${change.path}`;
    case 'file-edited':
      return `edited ${change.path}`;
    case 'file-removed':
      return `removed ${change.path}`;
    case 'file-moved':
      return `moved ${change.from} to ${change.path}${change.before ? ', and edited it' : ''}`;
    case 'folder-added':
      return `added ${change.path}/`;
    case 'folder-removed':
      return `removed ${change.path}/`;
    default:
      return isRecordChange(change) ? describeRecordChange(change) : describeObjectChange(change);
  }
}
