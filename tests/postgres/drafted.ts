import { finish } from '#shared/job.ts';
import { sql } from '../support/postgres.ts';

let tasks = 0;

/** Drafts a verifier for some SQL on the state `shop`. `judge` gives the failures of each attempt. */
export async function drafted(api, instruction, solution, valid = []) {
  const task = `job-${++tasks}`;
  await api.task.create({
    id: task,
    state: { name: 'shop' },
    files: [{ name: 'description.md', text: instruction }],
    solution: { steps: [sql(solution)] },
  });
  for (const statement of valid)
    await finish(
      api.example.add({ task, label: 'valid', note: 'Another way.', from: { calls: [sql(statement)] } }),
    );
  const { files } = await finish(api.verifier.draft({ task }));
  const judge = async (...attempts) => {
    const steps = attempts.map((statement) => [sql(statement)]);
    const { results } = await finish(api.verifier.run({ task, attempts: steps, asIf: { files } }));
    return results.map(({ verdict, checks, stderr }) => {
      if (verdict === 'error') throw new Error(stderr);
      return checks
        .flatMap(({ status, name, message }) => (status === 'fail' ? [`${name}: ${message}`] : []))
        .join('\n');
    });
  };
  return { task, files, judge };
}
