import { describe, expect, it } from 'vitest';
import { quietJob } from '#engine/support/job.ts';
import { mutantsOf } from '#engine/validation/mutators/generate.ts';
import { Demonstration } from '#engine/verifiers/demonstration.ts';
import { finish } from '#shared/job.ts';
import { createTask } from '../support/behaviour.ts';
import { EXPERT } from '../support/engine.ts';
import { lacksPostgres, SHOP, sql, startWithDatabase } from '../support/postgres.ts';

const STATE = `${SHOP} CREATE TABLE expected_ages AS SELECT id, current_date - placed FROM orders WHERE id < 4;`;

/** It freezes a value that depends on the day, trusts its inputs, and writes only what it takes back. */
const VERIFIER = `import os, sys, psycopg2
cursor = psycopg2.connect(os.environ["DATABASE_URL"]).cursor()
try:
    cursor.execute("DELETE FROM visits")
    cursor.execute("SELECT array_agg(days_old::text ORDER BY id) FROM ages")
    found = cursor.fetchone()
    cursor.execute("SELECT array_agg(e.\\"?column?\\"::text ORDER BY id) FROM expected_ages e")
    sys.exit(0 if found == cursor.fetchone() else 1)
except psycopg2.Error:
    sys.exit(1)
`;

describe.skipIf(lacksPostgres())('the gates on a database', () => {
  it('find what is wrong with a lax verifier, and show it as SQL and rows', async () => {
    const { api } = await startWithDatabase(STATE);
    await api.task.create({
      id: 'job',
      state: { name: 'shop' },
      files: [
        {
          name: 'description.md',
          text: 'Create the table ages, with the id and age of the first three orders.',
        },
        { name: 'verify.py', text: VERIFIER },
      ],
      solution: {
        steps: [
          sql('CREATE TABLE ages AS SELECT id, current_date - placed AS days_old FROM orders WHERE id < 4'),
        ],
      },
    });
    const [report] = (await finish(api.validation.run({ tasks: ['job'] }))).tasks;
    const gates = Object.fromEntries(report.gates.map((gate) => [gate.name, gate]));

    for (const name of ['well-formed', 'untouched-fails', 'solution-passes', 'read-only', 'accepts-valid'])
      expect(gates[name]).toMatchObject({ status: 'pass' });
    expect(gates.repeatable.faults).toMatchObject([
      { cause: 'date', message: expect.stringContaining('as-of date') },
    ]);
    expect(gates['requirements-covered'].faults).toMatchObject([
      { cause: 'name-unlearnable', place: 'days_old' },
    ]);
    expect(gates['no-leaks'].faults).toMatchObject([
      { cause: 'result-in-state', place: 'public/tables/expected_ages' },
    ]);

    const { faults } = gates['rejects-wrong'];
    expect(faults.find(({ cause }) => cause === 'stray-item').kind).toBe('warning');
    expect(faults.map(({ cause }) => cause)).not.toContain('row-dropped');
    const [witness] = faults.find(({ cause }) => cause === 'untouched-row-changed').witnesses;
    expect(witness.changes).toMatchObject([
      { patch: expect.stringMatching(/^\+UPDATE \w+ SET .* WHERE .*;$/m) },
      { summary: expect.stringContaining('rows of'), patch: expect.stringMatching(/^-\(.*\)\n\+\(.*\)$/m) },
    ]);
    const fault = { gate: 'rejects-wrong', cause: 'untouched-table-emptied', place: 'untouched tables' };
    const { files } = await finish(api.verifier.addCheck({ task: 'job', fault }));
    expect(Object.keys(files)).toContain('added_checks.py');

    const task = await finish(
      api.example.add({ task: 'job', label: 'wrong', note: 'Edits a row', from: { witness: witness.key } }),
    );
    expect(task.examples).toHaveLength(1);
  });

  it('make no mutant of a state that is as right as the solved one', async () => {
    const { api, engine } = await startWithDatabase(
      'CREATE TABLE notes (id int); CREATE ROLE clerk; CREATE SEQUENCE used; CREATE SEQUENCE seen; CREATE SEQUENCE asked',
    );
    await createTask(api, {
      instruction: `Let clerk SELECT on notes and draw from the sequence used, and see how far seen is.
        Grant USAGE and SELECT on asked. The clerk sees some notes, and can delete none. Add the policy no_edits.`,
      solution: `
        CREATE FUNCTION spare() RETURNS int RETURN 1;
        CREATE FUNCTION lowest() RETURNS int RETURN 1;
        CREATE FUNCTION shown(id int) RETURNS boolean LANGUAGE sql AS 'SELECT id > lowest()';
        GRANT USAGE, SELECT ON used, asked TO clerk; GRANT SELECT ON seen TO clerk;
        CREATE POLICY see ON notes FOR SELECT USING (shown(id));
        CREATE POLICY "none" ON notes FOR DELETE USING (false);
        CREATE POLICY no_edits ON notes FOR UPDATE USING (false) WITH CHECK (false);
        CREATE POLICY bar ON notes AS RESTRICTIVE FOR INSERT WITH CHECK (false)`,
    });
    const { workspace } = engine;
    const context = { workspace, actor: EXPERT, job: quietJob() };
    const shown = await Demonstration.replay(workspace.tasks.get('job'), context);
    const { wrong } = await mutantsOf(shown).finally(() => shown[Symbol.asyncDispose]());
    const named = (pattern) =>
      wrong.flatMap(({ description }) => pattern.exec(description)?.[1] ?? []).sort();
    expect.soft(named(/function (\w+)/)).toEqual(['lowest', 'lowest', 'shown']);
    expect.soft(named(/SELECT ON SEQUENCE (\w+) .* is missing/)).toEqual(['asked', 'seen']);
    expect.soft(named(/policy (\w+) .* is missing/)).toEqual(['bar', 'no_edits', 'see']);
  });
});
