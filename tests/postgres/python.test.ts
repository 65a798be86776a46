import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { lacksPostgres, sql, startWithDatabase } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';

const VERIFIER = `import os, sys, psycopg2
names = dict(host="HOST", port="PORT", database="DATABASE", user="USERNAME", password="PASSWORD")
cursor = psycopg2.connect(**{key: os.environ["POSTGRES_" + name] for key, name in names.items()}).cursor()
cursor.execute("SELECT count(*) FROM visits")
sys.exit(cursor.fetchone() != (0,))`;

describe.skipIf(lacksPostgres() || lacks('python'))('Python on a database', () => {
  test("a verifier gets MCPMark's contract, and a script reads freely but writes only by calls", async () => {
    const { api } = await startWithDatabase();
    await api.task.create({
      id: 'job',
      state: { name: 'shop' },
      files: [{ name: 'verify.py', text: VERIFIER }],
    });
    const { results } = await finish(
      api.verifier.run({ task: 'job', attempts: [[], [sql('DELETE FROM visits')]] }),
    );
    expect(results.map(({ verdict }) => verdict)).toEqual(['fail', 'pass']);

    const run = (source) => finish(api.script.run({ task: 'job', source }));
    const template = await api.script.template({ task: 'job' });
    const stamped = await run(`${template}call("execute_sql", sql="CREATE TABLE stamp AS SELECT random()")`);
    expect(stamped.error).toBeUndefined();
    expect(stamped.steps).toHaveLength(5);
    const direct = await run('from taskwright import query\nquery("DELETE FROM visits RETURNING 1")');
    expect(direct.error.message).toContain('without a tool');
  });
});
