import { join } from 'node:path';
import { apiFor } from '#engine/api/router.ts';
import { Engine } from '#engine/engine.ts';
import type { Api } from '#shared/api/contract.ts';
import { finish } from '#shared/job.ts';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import type { Benchmark, Rate } from './harness/benchmark.ts';
import type { CorpusTask } from './harness/corpus.ts';
import { filesCorpus } from './harness/files-corpus.ts';
import { postgresCorpus } from './harness/postgres-corpus.ts';

/** A case, or a task's gates. `miss` says what went wrong. */
interface Outcome {
  measure: 'wrong' | 'valid' | 'gates';
  miss: string | undefined;
}

async function draft(
  api: Api,
  { id, instruction, env, source, solution }: CorpusTask,
  folder: string,
): Promise<void> {
  await finish(api.state.capture({ name: id, env, from: source(folder) }));
  await api.task.create({
    id,
    state: { name: id },
    files: [{ name: INSTRUCTION_FILE, text: instruction }],
    solution: { steps: solution },
  });
  const { files } = await finish(api.verifier.draft({ task: id }));
  await api.task.update({ id, files: Object.entries(files).map(([name, text]) => ({ name, text })) });
}

/** A verifier that crashes has judged nothing, so that is a miss under either label. */
async function judgeCases(api: Api, { id, cases }: CorpusTask): Promise<Outcome[]> {
  const { results } = await finish(api.verifier.run({ task: id, attempts: cases.map(({ steps }) => steps) }));
  return cases.map(({ label, name }, index) => {
    const run = results[index];
    if (!run || run.failedCalls.length > 0) throw new Error(`A call failed in ${id}: ${name}`);
    const met = run.verdict === (label === 'valid' ? 'pass' : 'fail');
    return { measure: label, miss: met ? undefined : `${id}: ${name} (${label}, got ${run.verdict})` };
  });
}

async function runGates(api: Api, { id }: CorpusTask): Promise<Outcome> {
  const { tasks } = await finish(api.validation.run({ tasks: [id] }));
  const noisy = tasks
    .flatMap(({ gates }) => gates)
    .filter(({ status }) => status !== 'pass')
    .map(({ name, status, message }) => `${id}: ${name} (${status}) ${message}`);
  return { measure: 'gates', miss: noisy.join('\n  ') || undefined };
}

function rate(outcomes: Outcome[], measure: Outcome['measure'], name: string, atLeast: number): Rate {
  const all = outcomes.filter((outcome) => outcome.measure === measure);
  const misses = all.flatMap(({ miss }) => miss ?? []);
  for (const miss of misses) console.error(`  ${miss}`);
  return { name, met: all.length - misses.length, total: all.length, atLeast };
}

/** How well verifiers that were drafted with no help judge a corpus. Lists each miss. */
const measuring =
  (read: () => CorpusTask[], what: string, rejected: number): Benchmark =>
  async ({ folder, scaled }) => {
    const corpus = read();
    const engine = new Engine();
    const api = apiFor(engine, { kind: 'person', name: 'Benchmark' });
    const outcomes: Outcome[] = [];
    try {
      await api.workspace.create({ path: join(folder, 'workspace') });
      for (const task of corpus.slice(0, scaled(corpus.length))) {
        await draft(api, task, join(folder, 'states', task.id));
        outcomes.push(...(await judgeCases(api, task)), await runGates(api, task));
      }
    } finally {
      await engine.close();
    }
    return [
      rate(outcomes, 'wrong', `wrong end states that ${what} reject`, rejected),
      rate(outcomes, 'valid', `honest alternatives that ${what} accept`, 60),
      rate(outcomes, 'gates', `${what} that pass every gate with no warning`, 100),
    ];
  };

export const drafts = measuring(filesCorpus, 'drafts', 97);
export const postgresDrafts = measuring(postgresCorpus, 'database drafts', 95);
