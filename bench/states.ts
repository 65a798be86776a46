import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Benchmark, medians, type Result, timed } from './harness/benchmark.ts';
import { node, sh, taskwright } from './harness/commands.ts';
import { makeFiles } from './harness/files.ts';

const COPY = 'cp -a and sha256sum';
/** Ten times the work, and a fifth more for noise. */
const LINEAR = 12;

type Figures = Record<'copy' | 'capture' | 'restore' | 'peakMb' | 'idleMb', number>;

async function measure(folder: string, count: number, bytesEach: number): Promise<Figures> {
  const source = join(folder, 'source');
  const workspace = join(folder, 'workspace');
  const output = join(folder, 'output');
  // `sync`, so that no step pays for the writes of the one before it.
  const clear = async (...paths: string[]): Promise<void> => {
    for (const path of paths) await rm(path, { recursive: true, force: true });
    await sh('sync');
  };

  makeFiles(source, { count, bytesEach, perFolder: 100 });
  const figures = await medians(async () => {
    await clear(workspace, output);
    const copy = await timed(() =>
      sh('cp -a "$1" "$2" && find "$1" -type f -exec sha256sum {} + >/dev/null', source, output),
    );
    await taskwright(workspace, 'init');
    await clear(output);
    const capture = await taskwright(
      workspace,
      'state',
      'capture',
      'files',
      '--env',
      'filesystem',
      '--from',
      source,
    );
    await clear();
    const restore = await taskwright(workspace, 'state', 'restore', 'files', '--to', output);
    const peakMb = Math.max(capture.peakMb, restore.peakMb);
    return { copy, capture: capture.ms, restore: restore.ms, peakMb, idleMb: (await node('-e', '')).peakMb };
  });
  await sh('diff -rq "$1" "$2" >&2', source, output);
  await clear(source, workspace, output);
  return figures;
}

const memory = (size: string, { peakMb, idleMb }: Figures): Result => ({
  name: `peak memory, ${size}`,
  unit: 'MB',
  value: peakMb,
  baseline: { name: 'idle Node', value: idleMb },
  target: { atMost: 300 },
});

/** Capturing a folder and restoring it, through the command line. */
export const states: Benchmark = async ({ folder, scaled }) => {
  const count = scaled(10_000);
  const large = await measure(folder, count, 50_000);
  // Small files, so that the cost of each file shows, and ten times as many are the same 500 MB.
  const few = await measure(folder, count, 5000);
  const many = await measure(folder, count * 10, 5000);

  const once = `${count.toLocaleString('en')} files`;
  const tenfold = `${(count * 10).toLocaleString('en')} files`;
  const size = `${once}, ${(count * 50_000) / 1e6} MB`;
  const steps = ['capture', 'restore'] as const;
  return [
    ...steps.map(
      (step): Result => ({
        name: `${step}, ${size}`,
        unit: 'ms',
        value: large[step],
        baseline: { name: COPY, value: large.copy },
        target: { timesBaseline: 2 },
      }),
    ),
    memory(size, large),
    ...steps.map(
      (step): Result => ({
        name: `${step}, ${tenfold} over ${once}`,
        unit: 'x',
        value: many[step] / few[step],
        baseline: { name: COPY, value: many.copy / few.copy },
        target: { atMost: LINEAR },
      }),
    ),
    memory(tenfold, many),
  ];
};
