import { join } from 'node:path';
import { nameOf } from '../../support/paths.ts';
import type { McpmarkLayout } from '../harnesses.ts';
import { FileTree } from '../shapes/files/file-tree.ts';
import { replaceWithFiles } from '../shapes/files/restore.ts';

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
    await replaceWithFiles(snapshot, path, job);
    const stateContent = `${category}/\n${outline(FileTree.of(snapshot))}`;
    return { path, metaData: { stateType: 'text', stateContent, stateUrl: null, stateOriginalUrl: null } };
  },

  writeShared: (snapshot, path, { job }) => replaceWithFiles(snapshot, path, job),

  variablesIn(texts): Record<string, string> {
    const root = texts.map((text) => RUN_FOLDER.exec(text)?.[0]).find(Boolean);
    return root ? { root } : {};
  },
};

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
