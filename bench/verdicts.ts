import { execFile } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { packagePath } from '#engine/support/package.ts';
import { findPython } from '#engine/verifiers/python/find-python.ts';
import { type Benchmark, medians, type Result, timed } from './harness/benchmark.ts';
import { taskwright } from './harness/commands.ts';

const TASKS = ['file-the-invoices', 'run-the-payroll', 'update-the-allergens'];
const CYCLE = "MCPMark's cycle";

async function python(state: string, ...args: string[]): Promise<string> {
  const { executable } = await findPython('');
  const env = { ...process.env, FILESYSTEM_TEST_DIR: state };
  // On the untouched state, a verifier exits with 1.
  const { stdout } = await promisify(execFile)(executable, args, { env }).catch((failed) => failed);
  return stdout;
}

/** Copies the state, starts the server through npx, and runs a cold Python. npx finds it installed here. */
async function cycle(state: string, copy: string, verifier: string): Promise<void> {
  cpSync(state, copy, { recursive: true, preserveTimestamps: true });
  const client = new Client({ name: 'bench', version: '1' });
  const args = ['--no-install', '@modelcontextprotocol/server-filesystem', copy];
  await client.connect(
    new StdioClientTransport({ command: 'npx', args, cwd: packagePath(), stderr: 'ignore' }),
  );
  await client.listTools();
  await client.close();
  await python(copy, verifier);
  rmSync(copy, { recursive: true });
}

/** The whole of a `validate` command on each starter task. No verdict is ever cached. */
export const verdicts: Benchmark = async ({ folder }) => {
  const [workspace, state] = [join(folder, 'workspace'), join(folder, 'state')];
  await taskwright(workspace, 'init', '--starter');
  await taskwright(workspace, 'state', 'restore', 'bakery-office', '--to', state);
  await findPython('');

  const results: Result[] = [];
  for (const id of TASKS) {
    const task = join(workspace, 'tasks', id);
    const verifier = join(task, 'verify.py');
    const figures = await medians(async () => ({
      cycle: await timed(() => cycle(state, join(folder, 'copy'), verifier)),
      forked: Number(await python(state, join(import.meta.dirname, 'harness', 'forked.py'), verifier)),
      validate: (await taskwright(workspace, 'validate', id)).ms,
    }));
    const runs: number = JSON.parse(readFileSync(join(task, 'report.json'), 'utf8')).verdicts;
    const baseline = { name: CYCLE, value: figures.cycle };
    const each = {
      name: `${id}: one of ${runs} verdicts`,
      unit: 'ms',
      value: figures.validate / runs,
    } as const;
    results.push(
      {
        name: `${id}: all gates`,
        unit: 'ms',
        value: figures.validate,
        baseline,
        target: { timesBaseline: 3 },
      },
      { ...each, baseline, target: { timesBaseline: 1 / 25 } },
      { ...each, baseline: { name: 'a bare fork', value: figures.forked } },
    );
  }
  return results;
};
