import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { userPath } from '../../support/paths.ts';
import { createWorkspace } from '../../workspace/create.ts';
import { addWorkflow } from '../../workspace/workflow.ts';
import { isWorkspace, type Workspace } from '../../workspace/workspace.ts';
import { os } from '../implementer.ts';

export const workspace = {
  current: os.workspace.current.handler(({ context: { engine } }) => ({
    workspace: engine.isOpen ? describe(engine.workspace) : null,
    recent: engine.config
      .recentWorkspaces()
      .map((root) => ({ ...describe({ root }), missing: !isWorkspace(root) })),
    suggestedPath: freeFolder(),
  })),

  open: os.workspace.open.handler(async ({ input, context }) =>
    describe(await context.engine.open(userPath(input.path))),
  ),

  forget: os.workspace.forget.handler(({ input, context }) => context.engine.config.forgetRecent(input.path)),

  create: os.workspace.create.handler(async ({ input, context }) => {
    const path = userPath(input.path);
    await createWorkspace(path, input);
    return describe(await context.engine.open(path));
  }),

  addWorkflow: os.workspace.addWorkflow.handler(({ input, context }) =>
    addWorkflow(context.engine.workspace.root, input.shards),
  ),
};

const describe = ({ root }: Pick<Workspace, 'root'>): { path: string; name: string } => ({
  path: root,
  name: basename(root),
});

function freeFolder(number = 1): string {
  const path = join(homedir(), number === 1 ? 'taskwright-workspace' : `taskwright-workspace-${number}`);
  return existsSync(path) ? freeFolder(number + 1) : path;
}
