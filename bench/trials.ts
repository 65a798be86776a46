import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Trial, verdictOf } from '#shared/trial.ts';
import { type Benchmark, medians } from './harness/benchmark.ts';
import { type Cost, taskwright } from './harness/commands.ts';
import { startInstantModel, type Turn } from './harness/instant-model.ts';
import { workspaceOf } from './harness/workspace.ts';

const KEPT_MEMORY = new URL('harness/kept-memory.mjs', import.meta.url).href;
const FILES = 100;
/** Never scaled: with fewer, the noise of starting a command drowns the figure. */
const TIMED = 50;
const VERIFIER =
  'import os, sys\nsys.exit(not os.path.exists(os.environ["FILESYSTEM_TEST_DIR"] + "/done.txt"))\n';

/** Every end state differs, so that each must be stored. */
function nextTurn(results: string[]): Turn {
  const root = results[0]?.split('\n').at(-1);
  const calls = [
    { tool: 'list_allowed_directories', arguments: {} },
    { tool: 'list_directory', arguments: { path: root } },
    { tool: 'write_file', arguments: { path: `${root}/done.txt`, content: randomUUID() } },
  ];
  return calls[results.length] ?? 'Done.';
}

/** The `trial` command with a model and a verifier that do next to nothing. Their time is left in. */
export const trials: Benchmark = async ({ folder, scaled }) => {
  const workspace = await workspaceOf(folder, FILES);
  writeFileSync(join(folder, 'verify.py'), VERIFIER);
  await taskwright(workspace, 'task', 'set', 'sort', '--verifier', join(folder, 'verify.py'));
  using model = await startInstantModel(nextTurn);
  Object.assign(process.env, { OPENAI_BASE_URL: model.baseUrl, OPENAI_API_KEY: '' });

  const run = async (k: number, parallel: number): Promise<Cost> => {
    const options = ['--model', 'instant', '--k', String(k), '--parallel', String(parallel)];
    const cost = await taskwright(workspace, 'trial', 'sort', ...options);
    const kept = join(workspace, 'tasks', 'sort', 'trials');
    const passed = readdirSync(kept)
      .map((name) => Trial.parse(JSON.parse(readFileSync(join(kept, name), 'utf8'))))
      .filter((trial) => verdictOf(trial) === 'pass');
    if (passed.length !== k) throw new Error(`Only ${passed.length} of ${k} trials passed.`);
    rmSync(kept, { recursive: true });
    return cost;
  };

  const keptMb = async (k: number): Promise<number> => {
    const file = join(folder, 'kept');
    Object.assign(process.env, {
      NODE_OPTIONS: `--expose-gc --import ${KEPT_MEMORY}`,
      KEPT_MEMORY_FILE: file,
    });
    await run(k, 4).finally(() => delete process.env.NODE_OPTIONS);
    return Number(readFileSync(file, 'utf8')) / 1e6;
  };

  const [few, many] = [scaled(250), scaled(1000)];
  const figures = await medians(async () => {
    const alone = (await run(1, 1)).ms;
    return {
      alone,
      each: ((await run(TIMED + 1, 1)).ms - alone) / TIMED,
      few: await keptMb(few),
      many: await keptMb(many),
    };
  });
  return [
    {
      name: `one more trial, of 4 turns on ${FILES} files`,
      unit: 'ms',
      value: figures.each,
      baseline: { name: 'a command for one trial', value: figures.alone },
      target: { atMost: 150 },
    },
    {
      name: `memory in use over ${many.toLocaleString('en')} trials`,
      unit: 'MB',
      value: figures.many,
      baseline: { name: `over ${few}`, value: figures.few },
      target: { timesBaseline: 1.2 },
    },
  ];
};
