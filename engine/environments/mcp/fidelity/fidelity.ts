import { TaskwrightError } from '#shared/errors.ts';
import type { Recording } from '#shared/servers.ts';
import type { Agreement, Fidelity } from '#shared/simulating.ts';
import { groupBy } from '../../../support/collections.ts';
import type { Job } from '../../../support/job.ts';
import { byCodeUnit } from '../../../support/paths.ts';
import { checkFor } from '../../../validation/arguments.ts';
import type { Host } from '../../environment.ts';
import type { App } from '../app.ts';
import { shownOf } from '../simulated/workbench.ts';
import { type Replayed, replay } from './replay.ts';

/** On the recordings that are shown. The others stay out of the replay, or a handler could keep and repeat them. */
export async function rehearse(app: App, host: Host, job: Job): Promise<Fidelity> {
  return fidelityOf(app, await replay(app, shownOf(app.setup), host, job));
}

/** On those that are held out, each of which meets the state that all calls before it left. */
export async function measure(app: App, host: Host, job: Job): Promise<Fidelity> {
  const { recordings } = app.setup;
  if (!recordings.some(({ heldOut }) => heldOut))
    throw new TaskwrightError(
      'bad-input',
      'No recording is held out to measure by. Traverse the server first.',
    );
  return fidelityOf(
    app,
    (await replay(app, recordings, host, job)).filter(({ recording }) => recording.heldOut),
  );
}

function fidelityOf(app: App, all: Replayed[]): Fidelity {
  const byTool = [...groupBy(all, ({ recording }) => `${recording.server} ${recording.tool}`)];
  const tools = byTool
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([, own]) => ({
      server: own[0].recording.server,
      tool: own[0].recording.tool,
      ...agreementOf(own),
      mismatches: own.flatMap(({ mismatch }) => mismatch ?? []),
    }));
  return { ...agreementOf(all), schemaAlone: schemaAlone(app, all), tools };
}

function schemaAlone({ setup }: App, all: Replayed[]): number | null {
  const checks = new Map(
    setup.servers.flatMap(({ name, tools }) =>
      tools.map((tool) => [`${name} ${tool.name}`, checkFor(tool.inputSchema)]),
    ),
  );
  const recordings = all.map(({ recording }) => recording);
  const obeying = recordings.filter(
    (each) => !checks.get(`${each.server} ${each.tool}`)?.(each.arguments).length,
  );
  const successes = (some: Recording[]): number => some.filter(({ result }) => !result.failed).length;
  return share(2 * successes(obeying), obeying.length + successes(recordings));
}

const share = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

function agreementOf(all: Replayed[]): Agreement {
  const failures = all.filter(({ recording }) => recording.result.failed);
  const successes = all.filter(({ recording }) => !recording.result.failed);
  const wrong = (some: Replayed[]): number =>
    some.filter(({ mismatch }) => mismatch && mismatch.kind !== 'content').length;
  const predicting = (these: Replayed[], others: Replayed[]): Agreement['success'] => {
    const right = these.length - wrong(these);
    const claimed = right + wrong(others);
    return {
      precision: share(right, claimed),
      recall: share(right, these.length),
      f1: share(2 * right, claimed + these.length),
    };
  };
  const same = (some: Replayed[]): number | null =>
    share(some.filter(({ mismatch }) => !mismatch).length, some.length);
  return {
    calls: all.length,
    failed: failures.length,
    success: predicting(successes, failures),
    failure: predicting(failures, successes),
    content: { all: same(all), successes: same(successes), failures: same(failures) },
  };
}
