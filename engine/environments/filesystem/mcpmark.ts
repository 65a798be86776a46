import { join } from 'node:path';
import type { Job } from '../../support/job.ts';
import { nameOf } from '../../support/paths.ts';
import { replaceFolder } from '../../support/replace-folder.ts';
import type { McpmarkLayout } from '../harnesses.ts';
import type { FileTree } from '../shapes/files/file-tree.ts';
import type { Snapshot } from '../snapshot.ts';
import { writeTree } from './disk.ts';
import { treeOf } from './tree.ts';

const OUTLINE_LINES = 200;
const PUBLISHED = [
  'desktop',
  'desktop_template',
  'file_context',
  'file_property',
  'folder_structure',
  'legal_document',
  'papers',
  'student_database',
  'threestudio',
  'votenet',
];
/** A run's copy of the state, in a path that starts a line, and so may hold spaces. */
const RUN_FOLDER = /^(?:[A-Za-z]:)?[/\\].*?\.mcpmark_backups[/\\]backup_[^/\\\s]+_\d+/m;

/** MCPMark copies `test_environments/<category>/` for each run, with its times and modes. */
export const mcpmark: McpmarkLayout = {
  sharedPath: (category) => `test_environments/${category}`,
  publishedPath: (category) => (PUBLISHED.includes(category) ? `filesystem/${category}.zip` : undefined),

  async write(snapshot, { root, category }, job) {
    const path = join(root, mcpmark.sharedPath(category));
    await writeFolder(snapshot, path, job);
    const stateContent = `${category}/\n${outline(treeOf(snapshot))}`;
    return { path, metaData: { stateType: 'text', stateContent, stateUrl: null, stateOriginalUrl: null } };
  },

  writeShared: (snapshot, path, { job }) => writeFolder(snapshot, path, job),

  variablesIn(texts): Record<string, string> {
    const root = texts.map((text) => RUN_FOLDER.exec(text)?.[0]).find(Boolean);
    return root ? { root } : {};
  },
};

const writeFolder = (snapshot: Snapshot, path: string, job: Job): Promise<void> =>
  replaceFolder(path, (folder) => writeTree(treeOf(snapshot), folder, job));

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
