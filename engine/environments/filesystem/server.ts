import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { packagePath } from '../../support/package.ts';
import type { ServerSpec } from '../server-spec.ts';

const PACKAGE = '@modelcontextprotocol/server-filesystem';

/**
 * The real server, at the version that MCPMark pins. It resolves a relative path against its working
 * folder, which in MCPMark is not the root. Here it is not either, so that such a call fails in both.
 */
export function filesystemServer(root: string, cwd: string): ServerSpec {
  const manifest = createRequire(import.meta.url).resolve(`${PACKAGE}/package.json`);
  const { version, bin } = JSON.parse(readFileSync(manifest, 'utf8'));
  // The same code in one file starts in half the time. A checkout that is not built has none.
  const bundle = packagePath(`dist/servers/filesystem-${version}/index.js`);
  const program = existsSync(bundle) ? bundle : join(dirname(manifest), bin['mcp-server-filesystem']);
  return {
    name: PACKAGE,
    version,
    command: process.execPath,
    args: [program, root],
    env: { ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' },
    cwd,
  };
}
