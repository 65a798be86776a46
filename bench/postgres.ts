import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Benchmark, Result } from './harness/benchmark.ts';
import { bundle } from './harness/bundle.ts';
import { node, taskwright } from './harness/commands.ts';
import { measureVerdicts } from './postgres/verdicts.ts';

/** Ten times the work, and a fifth more for noise. */
const LINEAR = 12;
const CHANGED = { few: '3 rows changed', all: 'all rows changed' } as const;

type Figures = Record<'copy' | 'few' | 'all' | 'peakMb', number>;

async function measureDiffs(workspace: string, rows: number): Promise<Figures> {
  const [dump, output] = [`${workspace}.sql`, `${workspace}.json`];
  writeFileSync(
    dump,
    `CREATE TABLE events AS SELECT n AS id, md5(n::text) AS label, (n % 9973 / 100.0)::numeric(8, 2) AS amount,
       timestamp '2024-01-01' + n * interval '1 minute' AS at FROM generate_series(1, ${rows}) n;
     ALTER TABLE events ADD PRIMARY KEY (id);`,
  );
  await taskwright(workspace, 'init');
  await taskwright(workspace, 'state', 'capture', 'large', '--env', 'postgres', '--from', dump);
  const { peakMb } = await node(
    await bundle(join(import.meta.dirname, 'postgres', 'diff.ts')),
    workspace,
    output,
  );
  return { ...JSON.parse(readFileSync(output, 'utf8')), peakMb };
}

/** Verdicts on Chinook, whose dump TASKWRIGHT_BENCH_CHINOOK names, and diffs of a large table. */
export const postgres: Benchmark = async ({ folder, scaled }) => {
  const chinook = process.env.TASKWRIGHT_BENCH_CHINOOK;
  const verdicts = await measureVerdicts(join(folder, 'store'), chinook ? resolve(chinook) : undefined);
  const [fewer, rows] = [scaled(100_000), scaled(1_000_000)];
  const small = await measureDiffs(join(folder, 'small'), fewer);
  const large = await measureDiffs(join(folder, 'large'), rows);
  const [diff, tenth] = [`diff of ${rows.toLocaleString('en')} rows`, `${fewer.toLocaleString('en')} rows`];
  return [
    ...verdicts,
    ...(['few', 'all'] as const).flatMap((kind): Result[] => {
      const common = { name: `${diff}, ${CHANGED[kind]}`, unit: 'ms', value: large[kind] } as const;
      return [
        { ...common, baseline: { name: "psql's COPY", value: large.copy }, target: { atMost: 5000 } },
        { ...common, baseline: { name: tenth, value: small[kind] }, target: { timesBaseline: LINEAR } },
      ];
    }),
    {
      name: `${diff}, peak memory`,
      unit: 'MB',
      value: large.peakMb,
      baseline: { name: tenth, value: small.peakMb },
      target: { atMost: 300 },
    },
  ];
};
