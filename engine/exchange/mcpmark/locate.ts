import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { INSTRUCTION_FILE, VERIFIER_FILE } from '#shared/task.ts';
import type { Capture } from '../../environments/environment.ts';
import type { McpmarkLayout } from '../../environments/harnesses.ts';
import { environmentOf, findEnvironment } from '../../environments/registry.ts';
import type { ObjectStore } from '../../workspace/objects.ts';
import type { TaskFiles } from '../../workspace/task-folder.ts';
import type { ExchangeContext } from '../format.ts';
import type { Source } from './checkout.ts';
import { digestOfFiles, only } from './files.ts';
import { META } from './meta.ts';

/** Undefined for an environment that this Taskwright does not have. */
export const layoutOf = (env: string | undefined): McpmarkLayout | undefined => findEnvironment(env)?.mcpmark;

/** What a state is captured from. If that is a script of the task's, `code` is all that comes with it. */
export interface Location {
  path: string;
  code?: TaskFiles;
}

/** Where MCPMark would take a task's state from, if that is at hand. */
export function locateState(
  layout: McpmarkLayout,
  { root, folder, category, files }: Pick<Source, 'root' | 'folder' | 'category' | 'files'>,
): Location | undefined {
  const shared = root && join(root, layout.sharedPath(category));
  if (shared && existsSync(shared)) return { path: shared };
  // MCPMark would download a published state, and never run the script.
  if (!layout.inTask || !files.has(layout.inTask.script) || layout.publishedPath(category)) return undefined;
  return { path: join(folder, layout.inTask.script), code: files };
}

/** Names all that a task's script may make its state from. */
export const scriptDigestOf = (files: TaskFiles): string =>
  digestOfFiles(only(files, (name) => ![INSTRUCTION_FILE, VERIFIER_FILE, META].includes(name)));

/** A script is someone else's code, and so needs confinement or the user's trust. */
export function captureAt(
  env: string,
  { path, code = new Map() }: Location,
  objects: ObjectStore,
  { workspace, interpreter, actor, job }: ExchangeContext,
): Promise<Capture> {
  const python = (): ReturnType<typeof interpreter.toRun> => interpreter.toRun(code, actor);
  return environmentOf(env).capture(path, {
    objects,
    workspace: workspace.root,
    python,
    asMcpmark: true,
    scratch: workspace.scratch,
    job,
  });
}
