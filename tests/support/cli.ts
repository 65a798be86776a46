import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';

export const CLI = resolve(import.meta.dirname, '../../dist/cli/main.js');

export function spawnCli(args, { env, cwd } = {}) {
  return spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...env }, cwd });
}

/** Runs the built command line to its end. */
export async function runCli(args, { start = spawnCli, ...options } = {}) {
  const child = start(args, options);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

/** Runs commands on one workspace with `--json`, which must print exactly one JSON document. */
export function cliFor(workspace, options) {
  return async (...args) => {
    const { status, stdout } = await runCli([...args, '--workspace', workspace, '--json'], options);
    return { status, json: JSON.parse(stdout) };
  };
}
