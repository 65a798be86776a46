import { isUtf8 } from 'node:buffer';
import type { FileChange, FileVersion, InlineFileChange } from '#shared/diff.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { versionOf } from './entries.ts';
import type { FileTree } from './file-tree.ts';

export function inlineChange(change: FileChange, objects: ObjectStore, tree: FileTree): InlineFileChange {
  const { type, path } = change;
  const mode = ({ executable }: FileVersion, from?: string): { executable?: boolean } =>
    executable === (from !== undefined && tree.file(from).executable) ? {} : { executable };
  switch (type) {
    case 'file-added':
    case 'file-edited':
      return {
        type,
        path,
        ...inlineContent(objects.read(change.after.hash)),
        ...mode(change.after, type === 'file-edited' ? path : undefined),
      };
    case 'file-moved':
      return {
        type,
        from: change.from,
        path,
        ...(change.before && inlineContent(objects.read(change.after.hash))),
        ...mode(change.after, change.from),
      };
    default:
      return { type, path };
  }
}

export function inlineContent(bytes: Buffer): { text: string } | { base64: string } {
  return isUtf8(bytes) && !bytes.includes(0)
    ? { text: bytes.toString() }
    : { base64: bytes.toString('base64') };
}

export function resolveChange(change: InlineFileChange, tree: FileTree, objects: ObjectStore): FileChange {
  const { type, path } = change;
  const store = (
    { text = '', base64, executable }: { text?: string; base64?: string; executable?: boolean },
    wasExecutable = false,
  ): FileVersion => ({
    ...objects.put(base64 === undefined ? Buffer.from(text) : Buffer.from(base64, 'base64')),
    executable: executable ?? wasExecutable,
  });
  switch (type) {
    case 'file-added':
      return { type, path, after: store(change) };
    case 'file-edited': {
      const before = versionOf(tree.file(path));
      return { type, path, before, after: store(change, before.executable) };
    }
    case 'file-moved': {
      const before = versionOf(tree.file(change.from));
      const kept = change.text === undefined && change.base64 === undefined;
      return {
        type,
        path,
        from: change.from,
        ...(kept
          ? { after: { ...before, executable: change.executable ?? before.executable } }
          : { before, after: store(change, before.executable) }),
      };
    }
    case 'file-removed':
      return { type, path, before: versionOf(tree.file(path)) };
    default:
      return { type, path };
  }
}
