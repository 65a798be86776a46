import { describe, expect, test } from 'vitest';
import { lacksPostgres, startWithDatabase } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';
import { CASES } from './draft-cases.ts';
import { drafted } from './drafted.ts';

describe.skipIf(lacksPostgres() || lacks('python'))('a draft for a database', () => {
  test('passes honest ways, and says what is wrong with the others', { timeout: 180_000 }, async () => {
    const { api } = await startWithDatabase();
    for (const [name, { instruction, solution, valid, honest, wrong }] of Object.entries(CASES)) {
      const { judge, files } = await drafted(api, instruction, solution, valid);
      if (process.env.SHOW) console.log(files['verify.py'].split('# Helpers')[0]);
      const failures = await judge(solution, ...honest, ...wrong.map(([statements]) => statements));
      const expected = [...[solution, ...honest].map(() => /^$/), ...wrong.map(([, message]) => message)];
      for (const [at, message] of expected.entries())
        expect.soft(failures[at], `${name} ${at}`).toMatch(message);
    }
  });
});
