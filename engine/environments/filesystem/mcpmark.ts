import { join } from 'node:path';
import type { Job } from '../../support/job.ts';
import { nameOf } from '../../support/paths.ts';
import { replaceFolder } from '../../support/replace-folder.ts';
import type { McpmarkState, McpmarkTarget } from '../environment.ts';
import type { FileTree } from '../shapes/files/file-tree.ts';
import { writeTree } from './disk.ts';

const OUTLINE_LINES = 200;

/** MCPMark copies `test_environments/<category>/` for each run, with its times and modes. */
export async function exportState(tree: FileTree, target: McpmarkTarget, job: Job): Promise<McpmarkState> {
  const path = join(target.root, 'test_environments', target.category);
  await replaceFolder(path, (folder) => writeTree(tree, folder, job));
  const stateContent = `${target.category}/\n${outline(tree)}`;
  return { path, metaData: { stateType: 'text', stateContent, stateUrl: null, stateOriginalUrl: null } };
}

function outline(tree: FileTree): string {
  const lines: string[] = [];
  const list = (folder: string, indent: string): void => {
    for (const { path, kind } of tree.children(folder)) {
      if (lines.length >= OUTLINE_LINES) return;
      lines.push(`${indent}${nameOf(path)}${kind === 'folder' ? '/' : ''}`);
      if (kind === 'folder') list(path, `${indent}    `);
    }
  };
  list('', '    ');
  const more = tree.entries.size - lines.length;
  return [...lines, ...(more > 0 ? [`    ... and ${more} more`] : [])].join('\n');
}
