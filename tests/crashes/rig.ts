import { chmodSync, cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { expandReferences } from '#engine/sandboxes/references.ts';
import { sha256 } from '#engine/support/hash.ts';
import { isRunning } from '#engine/support/processes.ts';
import { finish } from '#shared/job.ts';
import { startInstantModel } from '../../bench/harness/instant-model.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { importGuestbook } from '../support/guestbook.ts';
import { lacksPodman, usePodman as ownPodman } from '../support/podman.ts';
import { mountDisk } from './disk.ts';
import { JOBS, TASKS } from './jobs.ts';
import { about, processesIn, startVictim } from './victim.ts';

/** The long run: how many kills, and how many levels for each disk. */
export const ROUNDS = Number(process.env.CRASH_ROUNDS ?? 0);
const SEED = process.env.CRASH_SEED ?? '1';

/** From 0 to 1, and the same for the same seed and words. */
export const draw = (...words) =>
  Number.parseInt(sha256([SEED, ...words].join(' ')).slice(0, 8), 16) / 2 ** 32;

/** The long run takes every job, or those that match CRASH_JOBS. */
export const jobsOr = (few) =>
  ROUNDS ? Object.keys(JOBS).filter((job) => new RegExp(process.env.CRASH_JOBS ?? '').test(job)) : few;

export const podmanForLongRun = () => (ROUNDS && !lacksPodman() ? ownPodman() : undefined);

async function makeWorkspace(jobs) {
  const { api, engine, root, capture } = await startEngine();
  await api.task.create({ id: 'edited' });
  for (const [id, { env, source, steps }] of Object.entries(TASKS)) {
    if (!jobs.includes(`validate ${id}`) && !jobs.includes(`trial ${id}`)) continue;
    await capture(source(), id, { env });
    const instruction = { name: 'description.md', text: 'Do the job, with the message "Table 12".' };
    await api.task.create({ id, state: { name: id }, files: [instruction], solution: { steps } });
    const { files } = await finish(api.verifier.draft({ task: id }));
    await api.task.update({ id, files: Object.entries(files).map(([name, text]) => ({ name, text })) });
  }
  await engine.close();
  return root;
}

/**
 * A workspace for these jobs, and one engine on it after another. All that they start names the rig's own folder.
 * `small` puts "workspace" or "temporary" on a disk that can be filled.
 */
export async function startRig(jobs, { podman = undefined, small = undefined } = {}) {
  if (podman) await importGuestbook(podman);
  // Podman's service ends when nobody calls it.
  const calling = setInterval(() => podman?.names(), 20_000);
  onTestFinished(() => clearInterval(calling));
  const home = folderWith({ 'workspace/': '', 'temporary/': '', 'config/': '' });
  chmodSync(home, 0o755);
  const disk = small && (await mountDisk(join(home, small)));
  const seen = (path) => disk?.seen(join(home, path)) ?? join(home, path);
  const list = (path, options) => (existsSync(seen(path)) ? readdirSync(seen(path), options) : []);
  cpSync(await makeWorkspace(jobs), seen('workspace/root'), { recursive: true });

  const model = { steps: [] };
  const endpoint = await startInstantModel((results, prompt) => {
    const step = model.steps[results.length];
    if (!step?.tool) return step?.answer ?? 'Done.';
    const [root] = /http:\/\/[^/\s]+/.exec(prompt) ?? /\/.*/.exec(results[0]) ?? [];
    return expandReferences(step, { root, owner: 'sandbox-owner', repo: 'shop' });
  });
  const env = {
    TMPDIR: join(home, 'temporary'),
    TASKWRIGHT_CONFIG_DIR: join(home, 'config'),
    OPENAI_BASE_URL: endpoint.baseUrl,
    COUNTDOWN: join(home, 'countdown'),
  };
  const start = () => startVictim(join(home, 'workspace/root'), env, disk?.prefix);
  const promises = new Map();
  let inputs = 0;

  const rig = {
    ...{ disk, model, findings: {}, colleague: await startEngine() },
    engine: await start(),
    prepare: (job) => JOBS[job](rig, ++inputs),
    promise: (name, check) => promises.set(name, check),
    forget: (name) => promises.delete(name),
    killAtRename: (count) => writeFileSync(env.COUNTDOWN, String(count)),
    containers: async () => (await podman?.names()) ?? [],

    /** Starts the next engine, and expects nothing to be left of the last, which had these `children`. */
    async restart(when, children = []) {
      rmSync(env.COUNTDOWN, { force: true });
      const before = [...children, ...processesIn(home)];
      rig.engine = await start();
      const left = () =>
        before
          .filter((each) => isRunning(each) && !each.startsWith(`${disk?.pid}-`))
          .map((each) => about(Number.parseInt(each, 10), 'cmdline'));
      await expect.poll(left, { message: `processes after ${when}` }).toEqual([]);
      const found = [
        ...list('temporary').filter((name) => name !== 'filler'),
        ...list('workspace/root/.taskwright/run').filter((name) => !name.startsWith(rig.engine.identity)),
        ...list('workspace/root/.taskwright').filter((name) => name === 'journal'),
        ...list('workspace/root/tasks', { recursive: true }).filter((name) => name.endsWith('.unsaved')),
        ...(await rig.containers()),
      ];
      expect.soft(found, `folders and containers after ${when}`).toEqual([]);
    },

    /** Every acknowledged write is there, no verdict is wrong, and `state check` passes. */
    async expectSound(when) {
      const { api } = rig.engine;
      const broken = (await finish(api.state.check())).problems;
      for (const [subject, check] of promises)
        await check(api).catch(({ message, actual }) => broken.push({ subject, message, actual }));
      expect.soft(broken, `the workspace after ${when}`).toEqual([]);
    },
  };
  onTestFinished(async () => {
    await rig.engine.end('SIGTERM');
    endpoint[Symbol.dispose]();
  });
  return rig;
}

/** The long run prints each round as it ends. */
export function note(...cells) {
  if (ROUNDS) process.stdout.write(`${cells.join('\t')}\n`);
}
