import type { CallStep } from '#shared/calls.ts';
import type { Operation } from '#shared/library.ts';
import { FileTree } from '../shapes/files/file-tree.ts';
import type { Snapshot } from '../snapshot.ts';

/** The server has no tool that deletes. A move is an update: the file lives on under another name. */
export function operationsOf(calls: readonly CallStep[], initial: () => Snapshot | undefined): Operation[] {
  const existed = (path: unknown): boolean => {
    const snapshot = initial();
    const below = String(path).replace(/^(\{\{root\}\}|\.)\//, '');
    return snapshot !== undefined && FileTree.of(snapshot).has(below);
  };
  return calls.flatMap(({ tool, arguments: { path } }): Operation[] => {
    if (tool === 'write_file') return [existed(path) ? 'update' : 'create'];
    if (tool === 'create_directory') return existed(path) ? [] : ['create'];
    return tool === 'edit_file' || tool === 'move_file' ? ['update'] : [];
  });
}
