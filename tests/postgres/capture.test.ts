import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { linesOf } from '#engine/environments/shapes/tables/chunks.ts';
import { databaseOf } from '#engine/environments/shapes/tables/database.ts';
import { finish } from '#shared/job.ts';
import { startEngine } from '../support/engine.ts';
import { fileWith, folderWith, storedFiles } from '../support/folders.ts';
import { lacksPostgres } from '../support/postgres.ts';

async function start() {
  const { api, engine, root } = await startEngine();
  const capture = async (from) => {
    const state = await finish(api.state.capture({ name: 'db', env: 'postgres', from }));
    const { entries, objects } = databaseOf(engine.workspace.states.snapshot({ name: 'db' }));
    return {
      ...state,
      notes: state.notes.join('\n'),
      sql: [...entries.values()].map(({ sql }) => sql).join('\n'),
      rows: (table) => [...linesOf(entries.get(table).table, objects)],
    };
  };
  return { capture, root };
}

const WHOLE_SERVER = String.raw`\restrict abc
SET client_encoding = 'WIN1252';
SET transaction_future = 0;
DROP DATABASE shop;
DROP ROLE postgres;
DROP ROLE clerk;
CREATE ROLE postgres;
ALTER ROLE postgres WITH NOSUPERUSER LOGIN PASSWORD 'hunter2';
CREATE ROLE clerk;
ALTER ROLE clerk WITH LOGIN PASSWORD 'hunter2';
ALTER ROLE clerk SET app.jwt_secret TO 'hunter2';
GRANT staff TO clerk WITH INHERIT TRUE GRANTED BY rdsadmin;
CREATE TABLESPACE fast LOCATION '/mnt/fast';
\connect template1
REVOKE CONNECT ON DATABASE template1 FROM PUBLIC;
CREATE DATABASE "My shop" WITH TEMPLATE = template0 LOCALE = 'en_US.UTF-8';
ALTER DATABASE "My shop" SET work_mem TO '5MB';
\connect -reuse-previous=on "dbname='My shop'"
ALTER TABLE ONLY public.items DROP CONSTRAINT items_pkey;
SET default_tablespace = fast;
BEGIN;
CREATE TABLE items (id int, name text) TABLESPACE slow;
ALTER TABLE items OWNER TO "Old Owner";
COPY items FROM stdin;
1	caf${'\xe9 \x80'}
2	\\.
\.
COMMIT;
GRANT SELECT, MAINTAIN ON items TO clerk;
GRANT CREATE ON DATABASE "My shop" TO clerk;
CREATE FOREIGN DATA WRAPPER far;
CREATE SERVER away FOREIGN DATA WRAPPER far;
CREATE USER MAPPING FOR clerk SERVER away OPTIONS (user 'me', password 'hunter2');
CREATE SUBSCRIPTION news CONNECTION 'password=hunter2' PUBLICATION news;
SELECT lo_create(7);
\unrestrict abc
`;

/** Files that were joined each bring one, and a value may hold one. */
const MARK = '\uFEFF';

const BY_HAND = String.raw`/* a /* nested; */ comment */ \set who 'O''Neil'
\echo Loading
SELECT 'CREATE DATABASE app' \gexec
\c app;
${MARK}CREATE TABLE "a;b" (note text); -- it's; a comment
CREATE RULE twice AS ON DELETE TO "a;b" DO ALSO (NOTIFY x; NOTIFY y);
CREATE FUNCTION sign_of(n int) RETURNS text LANGUAGE sql
  BEGIN ATOMIC SELECT CASE WHEN n < 0 THEN '-' ELSE '+' END; END;
DO $a$ BEGIN INSERT INTO "a;b" VALUES ($$;
${MARK}
\! é$$); END $a$;
INSERT INTO "a;b" VALUES (E'it''s \'; x'), ('c:\'), (:'who'), (sign_of(1)::text)`;

describe.skipIf(lacksPostgres())('capturing a dump', () => {
  test("takes a whole server's dump, says what it changed, and stores no password", async () => {
    const { capture, root } = await start();
    const bytes = gzipSync(Buffer.from(WHOLE_SERVER.replaceAll('\n', '\r\n'), 'latin1'));
    const { notes, sql, rows, source } = await capture(fileWith('all.txt', bytes));
    expect(source).toBe('all.txt');
    expect(rows('public/tables/items')).toEqual(['1\tcafé €', '2\t\\\\.']);
    for (const kept of [
      'OWNER TO "Old Owner"',
      'GRANT staff TO clerk',
      'work_mem',
      'GRANT CREATE ON',
      "'me'",
    ]) {
      expect(sql).toContain(kept);
    }
    expect(sql).not.toMatch(/REVOKE CONNECT|TABLESPACE/);
    for (const said of [
      'staff, Old Owner',
      'transaction_future',
      'fast, slow',
      'SUBSCRIPTION',
      'en_US',
      'large objects',
    ]) {
      expect(notes).toContain(said);
    }
    expect(notes).toContain('passwords of: a user mapping for away, role clerk.');
    expect(JSON.stringify(storedFiles(root))).not.toMatch(/hunter2|SCRAM/);
  });

  test('reads a hand-written script as psql would, also in UTF-16', async () => {
    const { capture } = await start();
    const { rows } = await capture(fileWith('a.sql', Buffer.from(MARK + BY_HAND, 'utf16le')));
    expect(rows('public/tables/a;b')).toEqual([
      '+',
      `;\\n${MARK}\\n\\\\! é`,
      "O'Neil",
      'c:\\\\',
      "it's '; x",
    ]);
  });

  test("runs prepare_environment.py with its side files and its category's modules", async () => {
    const { capture } = await start();
    const folder = folderWith({
      'shared_setup.py': `import os, psycopg2
def run(sql):
    with psycopg2.connect(os.environ["DATABASE_URL"]) as connection:
        connection.cursor().execute(sql)`,
      'task/data/rows.sql': "CREATE TABLE t AS SELECT 7; CREATE USER reader PASSWORD 'hunter2'",
      'task/prepare_environment.py': `import sys, pathlib
sys.path.append(str(pathlib.Path(__file__).resolve().parents[1]))
from shared_setup import run
run(open("data/rows.sql").read())`,
      'task/broken.py': '\nopen("missing.csv")',
    });
    const { rows, notes } = await capture(join(folder, 'task/prepare_environment.py'));
    expect([rows('public/tables/t'), notes]).toEqual([['7'], 'Left out the passwords of: role reader.']);
    await expect(capture(join(folder, 'task/broken.py'))).rejects.toThrow(/failed at line 2.*missing\.csv/);
  });

  test('names the line and the statement that fails, and leaves nothing', async () => {
    const { capture, root } = await start();
    const before = storedFiles(root);
    const table = 'CREATE TABLE t (n int);\n';
    const two = `\\c one\n${table}\\c two\n${table}COPY t FROM stdin;\n2\r\n3\n\\.\n`;
    const own = join(folderWith({ 'own.csv': '1\n' }), 'own.csv');
    for (const [dump, message] of [
      [`${table}\n-- x\nSELECT n,\n  nope FROM t;`, /a\.sql, line 5: column "nope".*from line 4:\nSELECT n,/],
      [`${table}COPY t FROM stdin;\n1\nx\n\\.\n`, /line 4: invalid input syntax.*\nCOPY t FROM stdin/],
      [`${table}COPY t FROM stdin;\n1\n`, /line 3: It ends among the rows/],
      [`${table}\\i ${own}`, /line 2: A dump may not use this machine's files/],
      [`${table}COPY t FROM '${own}'`, /line 2: .*cannot read this machine's files/],
      [`BEGIN;\n${table}`, /transaction is left open/],
      [
        "CREATE ROLE r PASSWORD 'hunter2' 'hunter2';",
        /near "'\*\*\*'".*\nCREATE ROLE r PASSWORD '\*\*\*' '\*\*\*'$/,
      ],
      [Buffer.from(`${table}SELECT 'é';`, 'latin1'), /line 2: It is not text in UTF8/],
      [gzipSync(table).subarray(0, 20), /corrupt or cut short/],
      ['SELECT\u00a01', /line 1: syntax error.*no-break space/s],
      [two, /line 4: It fills more than one database \(one and two\)/],
    ]) {
      await expect(capture(fileWith('a.sql', dump))).rejects.toMatchObject({
        code: 'bad-input',
        message: expect.stringMatching(message),
      });
    }
    expect(storedFiles(root)).toEqual(before);
    expect((await capture(`${fileWith('a.sql', two)}#two`)).rows('public/tables/t')).toEqual(['2', '3']);
  });
});
