import { vi } from 'vitest';
import { run } from '../../cli/run.ts';

/** As `cliFor`, but in this process, since starting one costs more than most commands do. One at a time. */
export function cliHere(workspace, { cwd = process.cwd(), env = {} } = {}) {
  return async (...args) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    using stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
    const before = process.cwd();
    process.chdir(cwd);
    try {
      await run([...args, '--workspace', workspace, '--json']);
      const json = JSON.parse(stdout.mock.calls.map(([text]) => text).join(''));
      return { status: process.exitCode ?? 0, json };
    } finally {
      process.chdir(before);
      process.exitCode = undefined;
    }
  };
}
