import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { isAddress, parseAddress } from '#engine/environments/postgres/remote/address.ts';
import { userPath } from '#engine/support/paths.ts';
import { findPython } from '#engine/verifiers/python/find-python.ts';
import { runPython } from '#engine/verifiers/python/run-python.ts';
import { finish } from '#shared/job.ts';
import { fileWith, folderWith, storedFiles } from '../support/folders.ts';
import { startOwnServer } from '../support/own-server.ts';
import { lacksPostgres, SHOP, sql, startWithDatabase } from '../support/postgres.ts';

const RICH = `${SHOP}
CREATE ROLE "Night shift" IN ROLE clerk;
ALTER ROLE clerk SET work_mem = '7MB';
ALTER DATABASE shop SET timezone = 'Asia/Tokyo';
GRANT CREATE ON DATABASE shop TO clerk;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO clerk;
ALTER TABLE customers ENABLE ROW LEVEL SECURITY;
CREATE POLICY near ON customers TO clerk, postgres USING (country = 'NO' OR name = 'TO postgres ');
CREATE MATERIALIZED VIEW takings AS SELECT count(*) AS orders FROM orders;`;

test('an address is read as people paste it, and shown without its password', () => {
  for (const typed of [
    'postgres://me:p@s/s#1@db.example:6543/shop?sslmode=require&schema=public',
    '"postgresql+psycopg2://me:p%40s%2Fs%231@db.example:6543/shop"',
    'jdbc:postgresql://db.example:6543/shop?user=me&password=p@s/s#1',
    "host=db.example port=6543 user=me password='p@s/s#1' dbname=shop",
    "sslmode=require host=db.example port=6543 user=me password='p@s/s#1' dbname=shop",
  ]) {
    expect(isAddress(typed)).toBe(true);
    expect(parseAddress(typed)).toMatchObject({
      password: 'p@s/s#1',
      shown: 'postgresql://me@db.example:6543/shop',
    });
  }
  const modeOf = (query) => parseAddress(`postgres://db.example/shop?${query}`).settings.sslmode;
  expect(['ssl=true', 'sslrootcert=system'].map(modeOf)).toEqual(['require', 'verify-full']);
  expect(() => parseAddress('postgres:///shop?service=live')).toThrow('"service" is not read');
  expect(() => parseAddress('mysql://me:secret@db.example/shop')).toThrow(/^(?!.*secret)That is not a URL/);
  expect(() => userPath('postgres://me:secret@db.example/shop')).toThrow(/^(?!.*secret)That is a URL/);
});

describe.skipIf(lacksPostgres())("the user's own server", () => {
  test('a state is the same after a restore, read by URL or from any archive', async () => {
    const { api, engine, state, root } = await startWithDatabase(RICH);
    const server = await startOwnServer(engine);
    const capture = (from) => finish(api.state.capture({ name: 'again', env: 'postgres', from }));
    const restore = (to) => finish(api.state.restore({ state: { name: 'shop' }, to }));
    for (const name of ['one', 'two']) await server.query('template1', `CREATE DATABASE ${name}`);

    await restore(server.url('one'));
    expect(await capture(server.url('one'))).toMatchObject({ digest: state.digest, notes: [] });
    await expect(restore(server.url('one'))).rejects.toThrow(/is not empty: it has .*customers/);

    const folder = folderWith();
    await server.run('pg_dump', 'one', '-Fd', '-f', join(folder, 'directory'));
    await server.run('pg_dump', 'one', '-Ft', '-f', join(folder, 'tar'));
    await server.run('pg_dump', 'one', '-Fc', '-f', join(folder, 'custom'));
    const custom = readFileSync(join(folder, 'custom'));
    const { digest } = await capture(fileWith('misnamed.sql', gzipSync(custom)));
    for (const name of ['directory', 'tar']) expect((await capture(join(folder, name))).digest).toBe(digest);
    await expect(capture(fileWith('cut', custom.subarray(0, 900)))).rejects.toThrow(/not a whole archive/);

    // A role that exists stays as it is, and a failure leaves nothing.
    await server.query('one', "ALTER ROLE clerk LOGIN PASSWORD 'p@ss/word'; ALTER ROLE clerk RESET ALL");
    await server.query('two', 'GRANT CREATE ON SCHEMA public TO clerk');
    await expect(restore(server.url('two', 'clerk:p@ss/word'))).rejects.toThrow(
      /Nothing was written.*must be owner/,
    );
    const { to } = await restore(join(folder, 'shop.sql'));
    await server.run('psql', 'two', '-X', '-v', 'ON_ERROR_STOP=1', '-f', to);
    expect(
      await server.query(
        'two',
        "SELECT orders, rolcanlogin, rolconfig FROM takings, pg_roles WHERE rolname = 'clerk'",
      ),
    ).toEqual([{ orders: '40', rolcanlogin: true, rolconfig: null }]);

    await server.query('one', 'DROP MATERIALIZED VIEW takings');
    const partial = await capture(server.url('one', 'clerk:p@ss/word'));
    expect(partial.notes.join('\n')).toMatch(
      /row security.*customers.*may not read: public.orders, public.visits/s,
    );
    expect(partial.source).toBe(server.url('one', 'clerk'));
    expect(JSON.stringify(storedFiles(root))).not.toMatch(/ss.{1,3}word@|p@ss|SCRAM/);
    await expect(capture(server.url('one', 'clerk:wrong'))).rejects.toThrow(
      /^(?!.*wrong).*refused the password/,
    );
    await expect(capture(`postgresql://me@${encodeURIComponent(folder)}/x`)).rejects.toThrow(
      /cannot be reached/,
    );
  });

  test('an export prepares the same database again and again, under any superuser', async () => {
    const { api, engine, state } = await startWithDatabase(`${RICH} DELETE FROM orders WHERE id = 1;`);
    const solution = 'CREATE ROLE auditor; ALTER ROLE clerk CREATEDB; GRANT pg_monitor, auditor TO clerk';
    await api.task.create({
      id: 'audit',
      state: { name: 'shop' },
      files: [{ name: 'description.md', text: 'Add an auditor.' }],
      solution: { steps: [sql(solution)] },
    });
    const request = { tasks: ['audit'], format: 'mcpmark', out: folderWith(), draft: true };
    const [{ path }] = (await finish(api.exchange.export(request))).exported;
    const script = join(path, 'prepare_environment.py');
    const captured = await finish(api.state.capture({ name: 'again', env: 'postgres', from: script }));
    expect(captured.digest).toBe(state.digest);

    const server = await startOwnServer(engine);
    await server.query('template1', "CREATE ROLE boss SUPERUSER LOGIN PASSWORD 'x'");
    const { scratch } = engine.workspace;
    const context = { python: await findPython(''), scratch, signal: new AbortController().signal };
    const names = ['prepare_environment.py', 'initial_state.sql', 'initial_roles.json'];
    for (const name of ['Run-1', 'Run-2']) {
      await server.query('template1', `CREATE DATABASE "${name}"`);
      const env = { HOST: server.sockets, PORT: '5432', DATABASE: name, USERNAME: 'boss', PASSWORD: 'x' };
      const run = {
        files: new Map(names.map((file) => [file, readFileSync(join(path, file))])),
        script: names[0],
        env: Object.fromEntries(Object.entries(env).map(([key, value]) => [`POSTGRES_${key}`, value])),
        packages: ['psycopg2-binary==2.9.10'],
        timeoutSeconds: 60,
      };
      expect(await runPython(run, context)).toMatchObject({ exitCode: 0, stderr: '' });
      const facts = `SELECT orders, rolcreatedb, pg_has_role('clerk', 'pg_monitor', 'member') AS monitors, tableowner
        FROM takings, pg_roles, pg_tables WHERE rolname = 'clerk' AND tablename = 'visits'`;
      expect(await server.query(name, facts)).toEqual([
        { orders: '40', rolcreatedb: false, monitors: false, tableowner: 'boss' },
      ]);
      await server.query(name, solution);
    }
  });
});
