import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { packagePath, readTemplate } from '../support/package.ts';
import { ifPresent } from '../support/system-errors.ts';
import { Journal, type Write } from './journal.ts';
import { FORMAT, LOCAL, MARKER, OBJECTS, STATES, TASKS, TRASH } from './layout.ts';
import { Scratch } from './scratch.ts';
import { isWorkspace } from './workspace.ts';

const FOLDERS = [STATES, TASKS, OBJECTS];
const ATTRIBUTES = '.gitattributes';

/** Makes a workspace in a folder, which may already hold other things, such as a git repository. */
export async function createWorkspace(root: string, { starter }: { starter: boolean }): Promise<void> {
  mkdirSync(root, { recursive: true });
  const scratch = new Scratch(join(root, LOCAL));
  const journal = new Journal(root, scratch);
  try {
    await journal.recover();
    const content = starter ? starterFiles() : [];
    // Run again, it changes nothing, but can still add the starter library.
    if (isWorkspace(root)) return await journal.commit(() => onlyNew(root, content));
    refuseTakenFolders(root);
    await journal.commit(() => [...content, ...skeleton()]);
  } finally {
    scratch.close();
  }
}

function skeleton(): Write[] {
  // Each folder has attributes of its own, so that those of an enclosing repository cannot reach in.
  const attributes = readTemplate('workspace/gitattributes');
  return [
    ...FOLDERS.map((folder) => ({ path: `${folder}/${ATTRIBUTES}`, content: attributes })),
    { path: MARKER, content: readTemplate('workspace/taskwright.yaml', { format: String(FORMAT) }) },
  ];
}

function starterFiles(): Write[] {
  const library = packagePath('task-library');
  return FOLDERS.flatMap((folder) =>
    readdirSync(join(library, folder), { recursive: true, withFileTypes: true }),
  )
    .filter((entry) => entry.isFile() && entry.name !== ATTRIBUTES)
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => ({
      path: relative(library, file).replaceAll(sep, '/'),
      content: readFileSync(file),
      replaces: null,
    }));
}

function onlyNew(root: string, writes: Write[]): Write[] {
  return writes.filter(({ path, content }) => {
    const existing = ifPresent(() => readFileSync(join(root, path)));
    if (existing && !existing.equals(Buffer.from(content ?? ''))) {
      throw new TaskwrightError(
        'conflict',
        `${join(root, path)} differs from the starter library's. Put the library in a new folder.`,
      );
    }
    return !existing;
  });
}

function refuseTakenFolders(root: string): void {
  for (const folder of [...FOLDERS, TRASH].map((name) => join(root, name)).filter(existsSync)) {
    const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
    if (entries.some((entry) => !entry.isDirectory())) {
      throw new TaskwrightError(
        'bad-input',
        `${folder} already holds files, and a workspace needs that name. Choose another folder.`,
      );
    }
  }
}
