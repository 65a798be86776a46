import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { clusterOf } from '#engine/environments/postgres/live-database.ts';
import { fileWith } from '../support/folders.ts';
import { lacksPostgres, startWithDatabase } from '../support/postgres.ts';
import { processesWith } from './processes.ts';

const NAP = `sleep 600.${process.pid}`;

const MARKS = [
  'CREATE ROLE marked',
  "ALTER ROLE postgres SET application_name = 'marked'",
  "ALTER ROLE clerk SET work_mem = '77MB'",
  "ALTER DATABASE taskwright_sandbox SET search_path = 'marked'",
  "ALTER SYSTEM SET work_mem = '77MB'",
  'CREATE DATABASE marked',
  "SELECT nextval('customers_id_seq'), lo_from_bytea(0, 'marked')",
  "COPY (SELECT 1) TO PROGRAM 'cat > marked; mkdir -p shut/in; chmod 0 shut; touch /tmp/marked /dev/shm/marked'",
  `COPY (SELECT WHERE false) TO PROGRAM 'setsid ${NAP} >/dev/null 2>&1 &'`,
];

const TRACES = `SELECT
  (SELECT count(*) FROM pg_roles WHERE rolname = 'marked') AS roles,
  (SELECT count(*) FROM pg_db_role_setting) AS settings,
  (SELECT count(*) FROM pg_file_settings WHERE setting = '77MB') AS system,
  (SELECT count(*) FROM pg_database WHERE datname = 'marked') AS databases,
  (SELECT last_value - 12 FROM public.customers_id_seq) AS sequence,
  (SELECT count(*) FROM pg_largeobject_metadata) AS objects,
  (SELECT count(*) FROM unnest('{.,/tmp,/dev/shm}'::text[]) AS folder, pg_ls_dir(folder) AS name
   WHERE name IN ('marked', 'shut')) AS files`;

async function tracesIn({ instance }) {
  await using session = await clusterOf(instance).connect();
  return Object.values((await session.rows(TRACES))[0]).map(Number);
}

describe.skipIf(lacksPostgres())('a PostgreSQL sandbox', () => {
  test('shows nothing of what another does, or what it did before a reset, and reaches no file of the user', async () => {
    const { open } = await startWithDatabase();
    const [marked, beside] = await Promise.all([open(), open()]);
    const none = [0, 0, 0, 0, 0, 0, 0];

    const [, meanwhile] = await Promise.all([marked.instance.perform(MARKS), tracesIn(beside)]);
    expect(await tracesIn(marked)).toEqual([1, 3, 1, 1, 1, 1, 4]);
    await expect.poll(() => processesWith(NAP)).toHaveLength(1);
    expect([meanwhile, await tracesIn(beside), await tracesIn(await open())]).toEqual([none, none, none]);

    await marked.reset();
    expect(await tracesIn(marked)).toEqual(none);
    expect(processesWith(NAP)).toEqual([]);

    const planted = fileWith('planted.txt', 'private\n');
    for (const file of [planted, `${clusterOf(beside.instance).data.path}/PG_VERSION`]) {
      expect(existsSync(file)).toBe(true);
      for (const statement of [
        `SELECT pg_read_file('${file}')`,
        `SELECT lo_import('${file}')`,
        `COPY visits (page) FROM '${file}'`,
        `COPY visits (page) FROM PROGRAM 'cat ${file}'`,
        `COPY visits TO '${file}.copy'`,
      ]) {
        await expect(marked.instance.perform([statement])).rejects.toThrow(/No such file|program .* failed/);
      }
      expect(existsSync(`${file}.copy`)).toBe(false);
    }
  });
});
