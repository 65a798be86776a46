import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import type { Workflow } from '#shared/api/workspace.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { slugify } from '#shared/names.ts';
import { sha256 } from '../support/hash.ts';
import { readTemplate } from '../support/package.ts';
import { findAbove } from '../support/paths.ts';
import { LOCAL } from './layout.ts';

/** The workflow would read these as an expression or a pattern. */
const SPECIAL = /\$\{\{|[*?[\]\\\p{Cc}]|^[!#~\s]/u;

/**
 * Adds the workflow that validates a workspace, unless it is there. GitHub looks for it at the top of the repository,
 * which may be outside the workspace and so out of the journal's reach.
 */
export function addWorkflow(root: string, shards: number): Workflow {
  const repository = findAbove(root, '.git') ?? root;
  const folder = relative(repository, root).split(sep).join('/');
  if (SPECIAL.test(folder)) {
    throw new TaskwrightError(
      'bad-input',
      `A workflow cannot name the folder "${folder}". Rename it without marks such as *, [ or $, and try again.`,
    );
  }
  const name = ['taskwright', ...(folder ? [suffixOf(folder)] : [])].join('-');
  const path = join(repository, '.github', 'workflows', `${name}.yml`);
  if (existsSync(path)) return { path, added: false };
  const text = readTemplate('workspace/github-workflow.yml', {
    name,
    folder: JSON.stringify(folder || '.'),
    results: JSON.stringify(posix.join(folder, LOCAL, 'validated')),
    shards: Array.from({ length: shards }, (_, at) => at + 1).join(', '),
  });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { flag: 'wx' });
  return { path, added: true };
}

/** Two workspaces in one repository each get a workflow. */
const suffixOf = (folder: string): string =>
  slugify(folder) === folder
    ? folder
    : [slugify(folder), sha256(folder).slice(0, 6)].filter(Boolean).join('-');
