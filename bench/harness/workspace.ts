import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { taskwright } from './commands.ts';
import { makeFiles } from './files.ts';

/** A workspace with one task, on a state whose entries are all rows at the top of its tree. */
export async function workspaceOf(folder: string, count: number): Promise<string> {
  const source = join(folder, 'source');
  const workspace = join(folder, 'workspace');
  const instruction = join(folder, 'instruction.md');
  makeFiles(source, { count, bytesEach: 16 });
  await writeFile(instruction, 'Sort the files.\n');
  await taskwright(workspace, 'init');
  await taskwright(workspace, 'state', 'capture', 'files', '--env', 'filesystem', '--from', source);
  await taskwright(workspace, 'task', 'new', 'sort', '--state', 'files', '--instruction', instruction);
  return workspace;
}
