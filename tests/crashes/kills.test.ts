import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { lacksPostgres } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';
import { draw, jobsOr, note, podmanForLongRun, ROUNDS, startRig } from './rig.ts';

const LONG = ROUNDS ? { timeout: 0 } : {};

/** Kills the engine that share of the way through a job. One that ends first is timed, and run again. */
async function killDuring(rig, job, share, durations) {
  for (let duration = durations[job]; ; ) {
    const work = await rig.prepare(job);
    let stage = 'no progress yet';
    const started = performance.now();
    const working = work(rig.engine.api, ({ message }) => (stage = message));
    const due = duration ? [setTimeout(share * duration, 'due')] : [];
    if ((await Promise.race([working, ...due])) === 'due') {
      const [{ children, alive }, containers] = await Promise.all([
        rig.engine.end('SIGKILL'),
        rig.containers(),
      ]);
      const acknowledged = await Promise.race([working.then(() => true), setTimeout(50)]).catch(() => false);
      return { children, stage, acknowledged, alive: [...alive, ...(containers[0] ? ['container'] : [])] };
    }
    duration = performance.now() - started;
    durations[job] ??= duration;
  }
}

describe.skipIf(process.platform !== 'linux' || lacks('python') || lacksPostgres())('a killed engine', () => {
  const podman = podmanForLongRun();

  test('loses nothing and leaves nothing, at seeded moments', LONG, async () => {
    const jobs = jobsOr(['capture postgres', 'validate files', 'trial files']);
    const rig = await startRig(jobs, { podman });
    const durations = {};
    const met = new Set();
    for (let round = 0, landed = 0; landed < (ROUNDS || 6); round++) {
      const [job, share] = [jobs[landed % jobs.length], draw('kill', round)];
      const { children, stage, acknowledged, alive } = await killDuring(rig, job, share, durations);
      const when = `kill ${round}, ${Math.round(share * 100)}% into "${job}" (${stage})`;
      await rig.restart(when, children);
      await rig.expectSound(when);
      // Its answer was on the way, so the kill met no work.
      if (acknowledged) continue;
      note('kill', ++landed, job, share.toFixed(2), stage, alive);
      for (const kind of alive) met.add(kind);
    }
    expect(met.size, 'the kinds of program that were running at a kill').toBeGreaterThan(0);
  });

  test('leaves all of a write or none, whichever of its renames was next', LONG, async () => {
    const jobs = [
      'edit',
      ...(ROUNDS ? ['import bundle', 'import mcpmark', 'capture github', 'trial files'] : []),
    ];
    const rig = await startRig(jobs);
    for (const job of jobs) {
      await (await rig.prepare(job))(rig.engine.api);
      let renames = 0;
      for (; ; renames++) {
        const work = await rig.prepare(job);
        rig.killAtRename(renames);
        const died = rig.engine.exited.then(() => true);
        if (!(await Promise.race([work(rig.engine.api).catch(() => died), died]))) break;
        const when = `a kill before rename ${renames} of "${job}"`;
        await rig.restart(when);
        await rig.expectSound(when);
      }
      rig.killAtRename(-1);
      note('renames', job, renames);
      expect(renames).toBeGreaterThan(3);
    }
  });
});
