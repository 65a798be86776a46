import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { Settings } from '#shared/settings.ts';
import { chatWhen, resultsOf } from '../agent/support.ts';
import { lacksPostgres, sql, startWithDatabase } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';
import { call, calls, startScriptedModel } from '../support/scripted-model.ts';

const task = 'job';
const TIDY = sql('DELETE FROM visits WHERE page IS NULL');
const made = (...steps) => ({ from: 'calls', calls: steps });

/** Only servers whose data folder lies in this test's workspace. */
function killServersOf(root) {
  for (const pid of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const [program, , data] = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
      if (program.endsWith('/postgres') && data.startsWith(`${root}/`)) process.kill(Number(pid), 'SIGKILL');
    } catch {
      // It has ended meanwhile.
    }
  }
}

describe.skipIf(lacksPostgres() || lacks('python'))('a task on a database', () => {
  test('is evolved with a change to its state, tried in isolation, and regraded', async () => {
    const { api, engine } = await startWithDatabase();
    const model = await startScriptedModel([
      call('propose', {
        reason: 'An empty page is not a missing one.',
        move: 'add-distractors',
        state: made(sql("INSERT INTO visits VALUES (3, '')")),
        instruction: 'Delete the rows of `visits` whose `page` is NULL.',
        solution: made(TIDY),
        verifier: { from_draft: true },
      }),
      'Here is one.',
    ]);
    await api.settings.save(Settings.parse(model.settings));
    await api.task.create({ id: task, state: { name: 'shop' } });
    await api.agent.send({ task, stage: 'evolve', message: { action: 'evolve' } });
    expect(resultsOf(await chatWhen(api))).toMatchObject([{ failed: false }]);
    const [{ id }] = await api.proposal.list({ task });
    expect(await api.proposal.accept({ task, id })).toMatchObject({
      status: 'valid',
      state: { name: 'shop-job' },
    });

    const dies = () => {
      killServersOf(engine.workspace.root);
      return calls(TIDY);
    };
    const careless = calls(sql("CREATE ROLE left_over; DELETE FROM visits WHERE coalesce(page, '') = ''"));
    const next = calls(sql("SELECT count(*) FROM pg_roles WHERE rolname = 'left_over'"), TIDY);
    model.script(dies, dies, careless, 'Done.', next, 'Done.');
    const outcome = await finish(api.trial.run({ tasks: [task], models: ['scripted'], k: 3, parallel: 1 }));
    const [broken, failed, passed] = outcome.tasks[0].trials;
    expect(outcome).toMatchObject({ errors: 1, 'pass@1': 0.5 });
    expect(broken).toMatchObject({ ending: 'broken', error: expect.stringContaining('PostgreSQL') });
    expect(passed.grade.verdict).toBe('pass');
    expect(model.requests.at(-1).messages.at(-2).content).toBe("[{'count': 0}]");
    const { changes } = await api.trial.show({ task, trial: failed.id });
    expect(changes.map(({ summary }) => summary)).toEqual([
      'added role left_over',
      'edited table visits (2 rows removed)',
    ]);

    await api.task.update({ id: task, files: [{ name: 'verify.py', text: 'print("PASS anything")' }] });
    expect((await finish(api.trial.regrade({ task }))).flipped).toMatchObject([{ id: failed.id }]);
  });
});
