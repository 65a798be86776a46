import type { Actor } from '#shared/actor.ts';
import { describeFailures, type Step } from '#shared/calls.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { type CapturedState, parseStateRef } from '#shared/state.ts';
import type { OpenSandboxes } from '../sandboxes/open-sandboxes.ts';
import { Sandbox } from '../sandboxes/sandbox.ts';
import type { Job } from '../support/job.ts';
import { explain } from '../support/system-errors.ts';
import type { ObjectStore } from '../workspace/objects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Capture, CaptureContext } from './environment.ts';
import { environmentOf } from './registry.ts';

export interface CaptureRequest {
  name: string;
  env: string;
  from: string;
  calls?: Step[];
  licence?: string;
}

interface Context extends Pick<CaptureContext, 'python' | 'secret'> {
  workspace: Workspace;
  sandboxes: OpenSandboxes;
  actor: Actor;
  job: Job;
}

/** Snapshots a source as a state's next version. Until the last step, the workspace is left as it was. */
export async function captureState(request: CaptureRequest, context: Context): Promise<CapturedState> {
  const { workspace, actor, job } = context;
  workspace.states.checkName(request.name, environmentOf(request.env).kind);
  const { diffless, label } = environmentOf(request.env).traits;
  if (diffless && (request.calls?.length || request.from.startsWith('sandbox:'))) {
    throw new TaskwrightError(
      'refused',
      `${label} states keep nothing of what calls do. Change the source, and capture that.`,
    );
  }
  using staging = workspace.scratch.temporary('capture');
  const capture = await readSource(request, workspace.objects.layer(staging.path), context);
  if (capture.snapshot.env !== request.env) {
    throw new TaskwrightError(
      'bad-input',
      `${request.from} is a ${capture.snapshot.env} state, not a ${request.env} one.`,
    );
  }

  const keep = async ({ snapshot, source, notes }: Capture): Promise<CapturedState> => {
    const { state, unchanged } = await workspace.states.add(
      request.name,
      snapshot,
      { source, capturedBy: actor.name, licence: request.licence ?? capture.licence },
      job,
    );
    return { ...state, unchanged, notes };
  };
  if (!request.calls?.length) return await keep(capture);

  await using sandbox = await Sandbox.start(capture.snapshot, workspace, job);
  const calls = await sandbox.replay(request.calls, actor, job);
  return await keep({
    snapshot: await sandbox.snapshot(job),
    source: `${capture.source}, after ${count(calls.length, 'call')}`,
    notes: [...capture.notes, ...describeFailures(calls)],
  });
}

/** The sources that every environment has, and otherwise the environment's own. */
async function readSource(
  { env, from }: CaptureRequest,
  objects: ObjectStore,
  context: Context,
): Promise<Capture & { licence?: string }> {
  const { workspace, sandboxes, actor, job } = context;
  const [, scheme, rest = ''] = /^(state|sandbox):(.*)$/.exec(from) ?? [];
  if (scheme === 'state') {
    const pin = workspace.states.pin(parseStateRef(rest));
    return {
      snapshot: workspace.states.snapshot(pin),
      source: `state:${pin.name}@${pin.version}`,
      licence: workspace.states.get(pin).licence,
      notes: [],
    };
  }
  if (scheme === 'sandbox') {
    const { sandbox, info } = sandboxes.get(rest);
    return {
      snapshot: await sandbox.snapshot(job),
      source: `a sandbox of ${info.state.name}@${info.state.version}`,
      notes: [],
    };
  }
  if (from === 'empty') return { snapshot: environmentOf(env).empty(objects), source: from, notes: [] };
  const own = environmentOf(env).capture(from, {
    objects,
    workspace: workspace.root,
    python: context.python,
    secret: context.secret,
    user: actor.kind === 'person' ? workspace.user : undefined,
    scratch: workspace.scratch,
    job,
  });
  return own.catch((error: unknown) => {
    const { code, message } = describeError(explain(error));
    if (code !== 'not-found' || !workspace.states.names().includes(from.replace(/@\d+$/, ''))) throw error;
    throw new TaskwrightError(code, `${message} To start from the state of that name, give "state:${from}".`);
  });
}
