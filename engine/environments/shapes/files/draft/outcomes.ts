import { isUtf8 } from 'node:buffer';
import type { FileChange, FileVersion } from '#shared/diff.ts';
import { nameOf, parentOf } from '../../../../support/paths.ts';
import type { FileTree } from '../file-tree.ts';

/** Larger files are compared by hash, and not copied into the task. */
const MAX_TEXT_BYTES = 5_000_000;

/** What must be true of a path once the task is solved, by how a draft checks it. */
export interface Outcomes {
  folders: { path: string }[];
  written: TextOutcome[];
  edited: TextOutcome[];
  exact: { path: string; hash: string }[];
  moved: { path: string; from: string }[];
  gone: { path: string }[];
}

export interface TextOutcome {
  path: string;
  text: string;
  hash: string;
}

export function outcomesOf(changes: FileChange[], before: FileTree, after: FileTree): Outcomes {
  const outcomes: Outcomes = { folders: [], written: [], edited: [], exact: [], moved: [], gone: [] };

  const holds = (kind: 'written' | 'edited', path: string, now: FileVersion, was?: FileVersion): void => {
    const text = textOf(now, after);
    const old = was && textOf(was, before);
    // If the change is only what a comparison of text forgives, then that is the point of the task.
    if (
      text === undefined ||
      (old !== undefined && withoutFinalNewlines(old) === withoutFinalNewlines(text))
    ) {
      outcomes.exact.push({ path, hash: now.hash });
    } else {
      outcomes[kind].push({ path, text, hash: now.hash });
    }
  };
  // Where something else has taken the place, the check on that is enough.
  const left = (path: string): void => {
    if (!after.entries.has(path)) outcomes.gone.push({ path });
  };

  for (const change of changes) {
    const { path } = change;
    switch (change.type) {
      case 'folder-added':
        outcomes.folders.push({ path });
        break;
      case 'file-added':
        holds('written', path, change.after);
        break;
      case 'file-edited':
        holds('edited', path, change.after, change.before);
        break;
      case 'file-moved':
        if (change.before && change.before.hash !== change.after.hash) {
          holds('written', path, change.after, change.before);
          left(change.from);
        } else if (after.entries.has(change.from)) {
          outcomes.exact.push({ path, hash: change.after.hash });
        } else {
          outcomes.moved.push({ path, from: change.from });
        }
        break;
      case 'file-removed':
      case 'folder-removed':
        left(path);
    }
  }
  return outcomes;
}

/** The changes that a solver can be held to. */
export function deliberateChanges(before: FileTree, after: FileTree): FileChange[] {
  return before.diff(after).filter((change) => {
    // No tool sets the executable bit, though writing a file clears it.
    if (change.type === 'file-edited') return change.before.hash !== change.after.hash;
    // The Finder's file, carried along with its folder.
    if (change.type === 'file-moved' && nameOf(change.path) === '.DS_Store') {
      const folder = parentOf(change.from);
      return folder === '' || after.entries.has(folder) || nameOf(change.from) !== '.DS_Store';
    }
    return true;
  });
}

/** A file as the helper `read_text` gives it. Undefined unless it is UTF-8 text. */
function textOf({ hash, size }: FileVersion, { objects }: FileTree): string | undefined {
  if (size > MAX_TEXT_BYTES) return undefined;
  const bytes = objects.read(hash);
  if (!isUtf8(bytes) || bytes.includes(0)) return undefined;
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}

const withoutFinalNewlines = (text: string): string => text.replace(/(?<!\n)\n+$/, '');
