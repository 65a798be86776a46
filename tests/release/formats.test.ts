import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { importInto } from '../support/bundles.ts';
import { startEngine } from '../support/engine.ts';
import { lacksPostgres } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';
import { fixture, unpack } from './format-1.ts';

const stored = JSON.parse(readFileSync(fixture('contents.json'), 'utf8'));

async function contentsOf(api) {
  const tasks = {};
  for (const { id } of (await api.task.list()).tasks) {
    const task = await api.task.show({ id });
    tasks[id] = {
      title: task.title,
      status: task.status,
      digest: task.digest,
      state: task.state.digest,
      problems: task.problems,
      steps: task.solution.length,
      examples: task.examples.map(({ label }) => label),
      waivers: task.waivers.map(({ cause }) => cause),
      reviews: task.reviews.map(({ decision }) => decision),
      trials: (await api.trial.overview({ task: id })).trials.map((trial) => trial.id),
      revisions: (await api.task.revisions({ id })).map(({ digest }) => digest),
    };
  }
  return tasks;
}

describe.skipIf(lacks('python', 'git', 'chromium', 'tar') || lacksPostgres())('format 1', () => {
  test('a workspace opens whole, and each trial in it is graded as it was', async () => {
    const { api } = await startEngine({ root: unpack('workspace.tar.gz') });
    expect(await contentsOf(api)).toEqual(stored.tasks);
    const { ok, states } = await finish(api.state.check());
    expect(ok).toBe(true);
    expect(Object.fromEntries(states.map(({ name, digest }) => [name, digest]))).toEqual(stored.states);
    const { deleted } = await api.trash.list();
    expect(deleted.map(({ name }) => name)).toEqual(['file-the-invoices']);

    // Grading loads the task's state and a stored end state, in each environment.
    for (const [id, { trials }] of Object.entries(stored.tasks).filter(
      ([, task]) => task.trials.length > 0,
    )) {
      const { text } = (await api.task.show({ id })).files['verify.py'];
      await api.task.update({ id, files: [{ name: 'verify.py', text: `${text}# Edited.\n` }] });
      expect(await finish(api.trial.regrade({ task: id })), id).toEqual({
        regraded: trials.length,
        flipped: [],
      });
    }
  });

  test('a bundle imports whole, and its approval counts once the task is validated', async () => {
    const { api } = await startEngine();
    await importInto(api, unpack('bundle.tar.gz'));
    const travelled = Object.entries(stored.tasks).map(([id, task]) => [
      id,
      { ...task, status: 'draft', revisions: [task.digest] },
    ]);
    expect(await contentsOf(api)).toEqual(Object.fromEntries(travelled));

    await finish(api.validation.run({ tasks: ['update-the-allergens'] }));
    expect((await api.task.show({ id: 'update-the-allergens' })).status).toBe('approved');
  });
});
