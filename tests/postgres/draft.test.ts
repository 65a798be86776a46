import { describe, expect, test } from 'vitest';
import { postgres } from '#engine/environments/postgres/postgres.ts';
import { Library } from '#engine/verifiers/draft/library.ts';
import { finish } from '#shared/job.ts';
import { lacksPostgres, sql, startWithDatabase } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';
import { CASES } from './draft-cases.ts';
import { drafted } from './drafted.ts';

describe.skipIf(lacksPostgres() || lacks('python'))('a draft for a database', { timeout: 300_000 }, () => {
  test('passes honest ways, and says what is wrong with the others', async () => {
    const { api } = await startWithDatabase();
    for (const [name, { instruction, solution, valid, honest, wrong }] of Object.entries(CASES)) {
      const { judge } = await drafted(api, instruction, solution, valid);
      const failures = await judge(...honest, ...wrong.map(([statements]) => statements));
      const expected = [...honest.map(() => /^$/), ...wrong.map(([, message]) => message)];
      for (const [at, message] of expected.entries())
        expect.soft(failures[at], `${name}, attempt ${at}`).toMatch(message);
    }
  });

  test('does not repeat itself for an honest way that ends with the same rows', async () => {
    const { api } = await startWithDatabase();
    const way = (key, ids) => `CREATE TABLE picks (n int ${key}); INSERT INTO picks VALUES (5), (8);
      ${ids.map((id) => `DELETE FROM orders WHERE id = ${id}`).join('; ')}`;
    const instruction = 'Make picks, with 5 and 8 in n. Delete the orders 7 and 9.';
    const alone = await drafted(api, instruction, way('', [7, 9]));
    const { files } = await drafted(api, instruction, way('', [7, 9]), [way('PRIMARY KEY', [9, 7])]);
    expect(files['verify.py']).not.toContain('expect_either');
    const guarded = (each) => JSON.parse(each['expected.json']).other_rows;
    expect(guarded(files)).toEqual(guarded(alone.files));
    expect(guarded(files).flatMap(({ of }) => of.without ?? [])).toHaveLength(1);
  });

  test('has snippets that fail where a table is missing, and crash where the server is', async () => {
    const { api } = await startWithDatabase();
    await api.task.create({ id: 'job', state: { name: 'shop' } });
    const library = new Library(postgres);
    const source = library.script(library.examples.map(({ code }) => code));
    const run = async (text) => {
      const attempts = [[sql('DELETE FROM orders WHERE id IN (7, 9)'), { answer: '42' }]];
      const asIf = { files: { 'verify.py': text } };
      return (await finish(api.verifier.run({ task: 'job', attempts, asIf }))).results[0];
    };

    const { verdict, checks } = await run(source);
    expect(verdict).toBe('fail');
    expect(checks).toHaveLength(library.examples.length);
    expect(checks.filter(({ status }) => status === 'pass').map(({ name }) => name)).toEqual([
      'rows_are_gone',
      'allowed_values',
      'foreign_key',
      'table_is_gone',
      'final_answer',
    ]);
    const lost = `import os\nos.environ["POSTGRES_HOST"] += "/nowhere"\n${source}`;
    expect((await run(lost)).verdict).toBe('error');
  });
});
