import { describe, expect, test } from 'vitest';
import { lacksPostgres, sql } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';
import { draw, jobsOr, note, podmanForLongRun, ROUNDS, startRig } from './rig.ts';

/** With less than this no verdict is given at all, so levels that matter lie just above it. */
const MARGIN = { bytes: 2 ** 20 - 2 ** 16, files: 8 };

/** Runs a job with room, and gives the most bytes and files that it was seen to take. */
async function measure(rig, job) {
  const work = await rig.prepare(job);
  const before = rig.disk.free();
  const need = { bytes: 0, files: 0 };
  const look = () => {
    for (const [unit, free] of Object.entries(rig.disk.free()))
      need[unit] = Math.max(need[unit], before[unit] - free);
  };
  const watch = setInterval(look, 5);
  await work(rig.engine.api).finally(() => clearInterval(watch));
  look();
  return need;
}

describe.skipIf(process.platform !== 'linux' || lacks('python') || lacksPostgres())('a full disk', () => {
  const podman = podmanForLongRun();

  test.each([
    ['workspace', ['edit', 'import bundle', 'capture postgres', 'trial files']],
    ['temporary', ['capture postgres']],
  ])('is named, and spoils nothing: %s', ROUNDS ? { timeout: 0 } : {}, async (small, few) => {
    const jobs = jobsOr(few);
    const rig = await startRig(jobs, { podman, small });
    let refused = 0;
    for (const job of jobs) {
      const need = await measure(rig, job);
      for (let level = 0; level < Math.ceil(ROUNDS / jobs.length || 2); level++) {
        const unit = draw(small, job, level, 'unit') < 0.7 ? 'bytes' : 'files';
        const margin = /^(validate|trial)/.test(job) ? MARGIN[unit] : 0;
        const room = level === 0 ? 0 : Math.round(margin + draw(small, job, level) * need[unit]);
        const when = `"${job}" with ${room} of ${need[unit]} ${unit}`;
        const work = await rig.prepare(job);
        rig.disk.leave[unit](room);
        const failure = await work(rig.engine.api).catch((error) => error.message);
        if (failure) expect.soft(failure, when).toMatch(/disk is full\. Free some space/);
        if (failure) refused++;
        // With no room at all, a workspace must still open and be read.
        if (ROUNDS && level === 0) await rig.restart(when, (await rig.engine.end('SIGKILL')).children);
        await rig.expectSound(when);
        rig.disk.clear();
        note('disk', small, job, room, need[unit], unit, JSON.stringify(failure ?? 'done'));
      }
      await measure(rig, job);
    }
    await rig.restart('the last job', (await rig.engine.end('SIGTERM')).children);
    await rig.expectSound('the last job');
    expect(refused).toBeGreaterThan(0);
  });

  test('is not the failure of a solver that met it, though there is room again by then', async () => {
    const rig = await startRig(['trial postgres'], { small: 'workspace' });
    const work = await rig.prepare('trial postgres');
    rig.disk.leave.bytes(250 * 2 ** 20);
    const spill = sql("CREATE TEMP TABLE spill AS SELECT repeat('x', 1900) FROM generate_series(1, 1000000)");
    await expect(work(rig.engine.api, undefined, [spill])).rejects.toThrow('the disk is full');
    await rig.expectSound('a statement that filled the disk');
  });
});
