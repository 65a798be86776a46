import { existsSync } from 'node:fs';
import { packagePath } from '../../support/package.ts';
import { AS_NODE, installed } from '../bundled-server.ts';
import type { ServerSpec } from '../server-spec.ts';

const PACKAGE = '@modelcontextprotocol/server-filesystem';

/**
 * The real server, at the version that MCPMark pins. It resolves a relative path against its working
 * folder, which in MCPMark is not the root. Here it is not either, so that such a call fails in both.
 */
export function filesystemServer(root: string, cwd: string): ServerSpec {
  const { version, program } = installed(PACKAGE);
  // The same code in one file starts in half the time. A checkout that is not built has none.
  const bundle = packagePath(`dist/servers/filesystem-${version}/index.js`);
  return {
    name: PACKAGE,
    version,
    command: process.execPath,
    args: [existsSync(bundle) ? bundle : program, root],
    // A solver must read the dates of files in the zone that scripts and verifiers do.
    env: { ...AS_NODE, ...(process.env.TZ && { TZ: process.env.TZ }) },
    cwd,
  };
}
