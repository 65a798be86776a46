import { readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { needContainerEngine } from '../../containers/container-engine.ts';
import { listContainers } from '../../containers/list.ts';
import { diagnose } from '../../settings/doctor.ts';
import { userPath } from '../../support/paths.ts';
import { os } from '../implementer.ts';

export const system = {
  events: os.system.events.handler(({ context, signal }) => context.engine.events.listen(signal)),

  doctor: os.system.doctor.handler(async ({ context }) => ({
    findings: await diagnose(context.engine.config.effective()),
  })),

  containers: os.system.containers.handler(async () => ({
    containers: await listContainers(await needContainerEngine()),
  })),

  folder: os.system.folder.handler(({ input }) => {
    const path = input.path ? userPath(input.path) : homedir();
    const entries = readdirSync(path)
      .filter((name) => !name.startsWith('.'))
      .map((name) => ({ name, path: join(path, name), kind: kindOf(join(path, name)) }))
      .sort((a, b) => b.kind.localeCompare(a.kind) || a.name.localeCompare(b.name));
    return { path, parent: dirname(path) === path ? null : dirname(path), entries };
  }),
};

function kindOf(path: string): 'folder' | 'file' {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return 'file';
  }
}
