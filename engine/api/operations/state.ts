import { TaskwrightError } from '#shared/errors.ts';
import { captureState } from '../../environments/capture-state.ts';
import { preparePublication } from '../../environments/publish-state.ts';
import { ENVIRONMENTS, environmentOf } from '../../environments/registry.ts';
import { diffSnapshots } from '../../environments/snapshot.ts';
import { describeAbsent, discover, tally } from '../../maintenance/scrub/scan.ts';
import { scrubState } from '../../maintenance/scrub/scrub.ts';
import { usesOf } from '../../maintenance/uses.ts';
import { checkWorkspace } from '../../workspace/check.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

export const environment = {
  list: os.environment.list.handler(() => ENVIRONMENTS.map(({ kind, traits }) => ({ kind, ...traits }))),
};

export const state = {
  list: os.state.list.handler(({ context }) => context.engine.workspace.states.list()),

  show: os.state.show.handler(({ input, context }) => context.engine.workspace.states.get(input)),

  uses: os.state.uses.handler(({ input, context: { engine } }) =>
    usesOf(engine.workspace, engine.workspace.states.get(input)),
  ),

  diff: os.state.diff.handler(({ input, context }) => {
    const { states } = context.engine.workspace;
    const [before, after] = [states.snapshot(input.before), states.snapshot(input.after)];
    if (before.env === after.env) return diffSnapshots(before, after);
    throw new TaskwrightError(
      'bad-input',
      `"${input.before.name}" is a ${before.env} state and "${input.after.name}" a ${after.env} one. Compare two of one environment.`,
    );
  }),

  set: os.state.set.handler(async ({ input, context: { engine } }) => {
    await engine.workspace.states.setLicence(input.state, input.licence);
    engine.events.send({ type: 'states' });
    return engine.workspace.states.get(input.state);
  }),

  capture: os.state.capture.handler(
    job(async (input, { engine, actor, job }) => {
      const captured = await captureState(input, {
        workspace: engine.workspace,
        sandboxes: engine.sandboxes,
        python: () => engine.interpreter.toRun(new Map(), actor),
        secret: engine.user.secret,
        actor,
        job,
      });
      engine.events.send({ type: 'states' });
      return captured;
    }),
  ),

  serve: os.state.serve.handler(async ({ input, context: { engine } }) => {
    const pin = engine.workspace.states.pin(input.state);
    const { id, variables } = await engine.sandboxes.open(`served:${pin.name}`, pin);
    return { ...(await engine.sandboxes.get(id).sandbox.api.listen(input.port)), sandbox: id, variables };
  }),

  scan: os.state.scan.handler(
    job(async (input, { engine, job }) => {
      const state = engine.workspace.states.pin(input.state);
      const snapshot = engine.workspace.states.snapshot(state);
      const { lexicon, unsearched } = await discover(snapshot, input.texts, job);
      const notes = await describeAbsent(snapshot, input.texts, job);
      return { state, ...(await tally(snapshot, lexicon, job)), unsearched, notes };
    }),
  ),

  scrub: os.state.scrub.handler(
    job(async (input, { engine, actor, job }) => {
      const scrubbed = await scrubState(engine.workspace, input, actor, job);
      engine.events.send({ type: 'states' });
      return scrubbed;
    }),
  ),

  restore: os.state.restore.handler(
    job(async (input, { engine, job }) => {
      const { states } = engine.workspace;
      const stored = states.get(input.state);
      return {
        ...stored,
        to: await environmentOf(stored.env).restore(states.snapshot(stored), input.to, job),
      };
    }),
  ),

  planPublishing: os.state.planPublishing.handler(
    job(async (input, { engine, job }) => (await preparePublication(input, engine.workspace, job)).plan),
  ),

  publish: os.state.publish.handler(
    job(async (input, { engine, job }) => {
      const { plan, create } = await preparePublication(input, engine.workspace, job);
      return { ...plan, url: await create() };
    }),
  ),

  check: os.state.check.handler(job((_, { engine, job }) => checkWorkspace(engine.workspace, job))),
};
