import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { programPath } from '../support/programs.ts';

export const STARTER_TASK = 'update-the-allergens';

/** An install fetches and builds, often on a busy machine. */
export const INSTALL_MS = 480_000;

/** Runs a program without the settings that `npm test` hands down. Rejects with its output if it fails. */
export async function run(program, args, { cwd, env } = {}) {
  const own = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$|NODE_ENV$)/.test(name));
  const options = { cwd, env: { ...Object.fromEntries(own), ...env }, maxBuffer: 1e8 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

export const npm = (args, cwd) =>
  run('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], { cwd });

/** A `start` for the helpers of tests/support, which runs `words` in place of the checkout's command line. */
export const starting =
  (program, ...words) =>
  (args, { env, cwd } = {}) =>
    spawn(program, [...words, ...args], { env: { ...process.env, ...env }, cwd });

/** Runs `bin` as an ordinary user who has only Node, Python and a shell, and cannot write to `installed`. */
export function onBareMachine(bin, installed) {
  const python = execFileSync(programPath('python'), ['-c', 'import sys; print(sys.executable)'], {
    encoding: 'utf8',
  });
  const programs = { node: process.execPath, python3: python.trim(), sh: '/bin/sh', env: '/usr/bin/env' };
  const kept = Object.entries(programs).flatMap(([name, path]) => {
    const [real, usual] = [realpathSync(path), `/usr/bin/${name}`];
    return ['--ro-bind', real, real, ...(real === usual ? [] : ['--symlink', real, usual])];
  });
  // The engine looks in these whatever the PATH is.
  const hidden = ['/usr/bin', '/usr/lib/postgresql', '/opt/google'].filter((path) => existsSync(path));
  return starting(
    programPath('bwrap'),
    ...['--dev-bind', '/', '/', '--ro-bind', installed, installed, '--die-with-parent'],
    ...['--unshare-user', '--uid', '1000', '--gid', '1000', '--setenv', 'PATH', '/usr/bin'],
    ...hidden.flatMap((path) => ['--tmpfs', path]),
    ...kept,
    bin,
  );
}

/** The studio serves its page and the script that the page names. */
export async function expectStudio(start, workspace) {
  const studio = start(['studio', '--no-open', '--json', '--workspace', workspace]);
  const exited = once(studio, 'exit');
  try {
    const { value: line } = await createInterface(studio.stdout)[Symbol.asyncIterator]().next();
    const { url } = JSON.parse(line);
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
    expect(await (await fetch(new URL(script, url))).text()).toContain('Taskwright');
  } finally {
    studio.kill();
    await exited;
  }
}
