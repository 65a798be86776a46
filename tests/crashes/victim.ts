import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { WebSocket } from 'ws';
import { descendantsOf, identify } from '#engine/support/processes.ts';
import { API_PATH } from '#shared/api/contract.ts';
import { CLI } from '../support/cli.ts';

const HOOK = new URL('kill-at-rename.mjs', import.meta.url).href;

const KINDS = {
  cluster: /bin\/(postgres|initdb)/,
  browser: /chromium/,
  'MCP server': /dist\/servers|notion-mcp|browser\/host/,
  Python: /taskwright_\w+\.py/,
};

/** The built engine in a process of its own, called as the window calls it. `prefix` starts its command line. */
export async function startVictim(workspace, env, prefix = [], flags = []) {
  const [program, ...args] = [...prefix, process.execPath, '--import', HOOK, CLI, 'studio', '--no-open'];
  const child = spawn(program, [...args, ...flags, '--json', '--workspace', workspace], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!line?.includes('"url"')) throw new Error(`The engine did not start: ${line}`);
  const websocket = new WebSocket(Object.assign(new URL(JSON.parse(line).url), { pathname: API_PATH }));
  await once(websocket, 'open');
  websocket.on('error', () => {});
  return {
    api: createORPCClient(new RPCLink({ websocket })),
    identity: identify(child.pid),
    exited,
    /** Frozen first, so that what it had started is known exactly. */
    async end(signal) {
      if (signal === 'SIGKILL') child.kill('SIGSTOP');
      const children = descendantsOf(child.pid);
      const lines = children.map((identity) => about(Number.parseInt(identity, 10), 'cmdline'));
      child.kill(signal);
      await exited;
      const alive = Object.keys(KINDS).filter((kind) => lines.some((each) => KINDS[kind].test(each)));
      return { children, alive };
    },
  };
}

/** The processes whose command line, environment or working folder names `folder`, which must be a test's own. */
export function processesIn(folder) {
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid))
    .filter((pid) => ['cmdline', 'environ', 'cwd'].some((what) => about(pid, what).includes(folder)))
    .map((pid) => identify(Number(pid)));
}

export function about(pid, what) {
  try {
    const path = `/proc/${pid}/${what}`;
    return what === 'cwd' ? readlinkSync(path) : readFileSync(path, 'utf8').replaceAll('\0', ' ');
  } catch {
    return '';
  }
}
