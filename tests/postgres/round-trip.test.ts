import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clusterOf } from '#engine/environments/postgres/live-database.ts';
import { environmentOf } from '#engine/environments/registry.ts';
import { databaseOf } from '#engine/environments/shapes/tables/database.ts';
import { describeChange } from '#shared/diff.ts';
import { lacksPostgres, startWithDatabase } from '../support/postgres.ts';

const MENAGERIE = readFileSync(new URL('menagerie.sql', import.meta.url), 'utf8');

/** Name another version's programs in this variable, and the state is also taken there and back. */
const OTHER = process.env.TASKWRIGHT_TEST_OTHER_POSTGRES;

/** Gives each table a new file, so that none of its rows is taken on trust. */
const REWRITE = 'VACUUM FULL';

async function dumpOf({ instance }) {
  const dump = await clusterOf(instance).run({ program: 'pg_dump', args: [] });
  // As after any restore, a column that the parent gained later has moved.
  return dump
    .split('\n')
    .filter((line) => !/^(\\(un)?restrict |COPY public.capitals |Oslo\t)/.test(line))
    .sort();
}

describe.skipIf(lacksPostgres())('a state', () => {
  test('restores as the database that its dump made, and shows no false change', async () => {
    const { initial, open, engine } = await startWithDatabase(MENAGERIE);
    const changesIn = async (sandbox) => {
      await sandbox.instance.perform([REWRITE]);
      return Object.values(await sandbox.diff())
        .flat()
        .map(describeChange);
    };
    const restored = await open();
    expect(await changesIn(restored)).toEqual([]);

    const direct = await open(environmentOf('postgres').empty(engine.workspace.objects));
    await direct.instance.perform([MENAGERIE]);
    expect(await dumpOf(restored)).toEqual(await dumpOf(direct));
    if (!OTHER) return;

    onTestFinished(() => vi.unstubAllEnvs());
    vi.stubEnv('TASKWRIGHT_POSTGRES', OTHER);
    const there = await open();
    expect(there.instance.system.version).not.toBe(restored.instance.system.version);
    expect(await changesIn(there)).toEqual([]);
    await there.instance.perform(['CREATE TABLE souvenir AS SELECT 1 AS one']);
    vi.unstubAllEnvs();
    const back = await open(await there.snapshot());
    expect(await changesIn(back)).toEqual([]);
    expect(
      databaseOf(initial)
        .diff(databaseOf(await back.snapshot()))
        .map(describeChange),
    ).toEqual(['added table souvenir (1 row added)', 'added grants on TABLE souvenir']);
  });
});
