import type { Actor } from '#shared/actor.ts';
import type { Api } from '#shared/api/contract.ts';
import { isCallStep } from '#shared/calls.ts';
import type { Setup } from '#shared/servers.ts';
import type { HandlerChange } from '#shared/simulating.ts';
import type { StatePin, StateRef } from '#shared/state.ts';
import { Model } from '../../../agents/model/model.ts';
import { askAgent } from '../../../agents/simulating/ask.ts';
import { type CallContext, os } from '../../../api/implementer.ts';
import { job } from '../../../api/job.ts';
import type { Engine } from '../../../engine.ts';
import { userPath } from '../../../support/paths.ts';
import { readCalls } from '../../../workspace/call-files.ts';
import { type App, appOf } from '../app.ts';
import { measure, rehearse } from '../fidelity/fidelity.ts';
import { noteOwn, saveSetup, withChange } from '../simulated/change.ts';
import { HandlerProposals } from '../simulated/proposals.ts';
import { readWorkFolder, writeWorkFolder } from '../simulated/work-folder.ts';
import { workbenchOf } from '../simulated/workbench.ts';
import { callsIn } from '../traverse/calls-in.ts';
import { planTraversal, serverOf } from '../traverse/plan.ts';
import { traverse } from '../traverse/traverse.ts';

const appAt = ({ workspace }: Engine, state: StateRef): App => appOf(workspace.states.snapshot(state));

const proposalsOf = ({ workspace }: Engine, state: StateRef): HandlerProposals =>
  new HandlerProposals(workspace.scratch, workspace.states.pin(state).name);

function told<T>(engine: Engine, result: T): T {
  engine.events.send({ type: 'states' });
  return result;
}

/** The app with a change laid over it, once whoever asks may run that. */
async function appAsIf(
  { state, asIf }: { state: StateRef; asIf?: HandlerChange },
  { engine, actor }: CallContext,
): Promise<App> {
  const app = appAt(engine, state);
  if (!asIf) return app;
  const setup = withChange(app.setup, asIf);
  // With no confinement, this refuses an agent unless the settings let it run Python.
  const { confinement } = await engine.interpreter.toRun(new Map(), actor);
  if (!confinement) noteOwn(engine.user.trust, app.setup, asIf);
  return { ...app, setup };
}

function save(
  state: StateRef,
  what: string,
  { engine, actor }: CallContext,
  changeOf: (setup: Setup) => HandlerChange,
): Promise<StatePin> {
  return saveSetup(state, what, { workspace: engine.workspace, actor }, (setup) => {
    const change = changeOf(setup);
    noteOwn(engine.user.trust, setup, change);
    return withChange(setup, change);
  });
}

export function simulationOperations(apiFor: (engine: Engine, actor: Actor) => Api) {
  return {
    readCalls: os.simulation.readCalls.handler(({ input }) =>
      readCalls(userPath(input.path)).filter(isCallStep),
    ),

    callsIn: os.simulation.callsIn.handler(({ input, context }) =>
      callsIn(context.engine.sandboxes.get(input.sandbox).sandbox, input.server),
    ),

    plan: os.simulation.plan.handler(({ input, context: { engine } }) =>
      planTraversal(serverOf(appAt(engine, input.state).setup, input.server), input),
    ),

    traverse: os.simulation.traverse.handler(
      job(async (input, { engine, actor, job }) => {
        const traversed = await traverse(input, { workspace: engine.workspace, actor, job });
        proposalsOf(engine, input.state).noteSent(input.calls);
        return told(engine, traversed);
      }),
    ),

    forget: os.simulation.forget.handler(async ({ input, context: { engine, actor } }) => {
      const context = { workspace: engine.workspace, actor };
      return told(
        engine,
        await saveSetup(input.state, 'no recordings', context, (setup) => ({ ...setup, recordings: [] })),
      );
    }),

    show: os.simulation.show.handler(({ input, context }) =>
      workbenchOf(context.engine.workspace, input.state),
    ),

    writeFolder: os.simulation.writeFolder.handler(({ input, context }) =>
      writeWorkFolder(workbenchOf(context.engine.workspace, input.state), input.to),
    ),

    readFolder: os.simulation.readFolder.handler(({ input, context }) =>
      readWorkFolder(workbenchOf(context.engine.workspace, input.state), input.from),
    ),

    rehearse: os.simulation.rehearse.handler(
      job(async (input, context) =>
        rehearse(await appAsIf(input, context), context.engine.workspace, context.job),
      ),
    ),

    fidelity: os.simulation.fidelity.handler(
      job(async (input, context) =>
        measure(await appAsIf(input, context), context.engine.workspace, context.job),
      ),
    ),

    save: os.simulation.save.handler(async ({ input, context }) =>
      told(context.engine, await save(input.state, 'edited handlers', context, () => input)),
    ),

    propose: os.simulation.propose.handler(({ input, context: { engine, actor } }) =>
      told(engine, proposalsOf(engine, input.state).add(actor.name, appAt(engine, input.state).setup, input)),
    ),

    accept: os.simulation.accept.handler(async ({ input: { state, by }, context }) => {
      const proposals = proposalsOf(context.engine, state);
      const saved = await save(state, `handlers by ${by}`, context, (setup) => proposals.changeBy(by, setup));
      proposals.noteAccepted(by);
      return told(context.engine, saved);
    }),

    reject: os.simulation.reject.handler(({ input, context: { engine } }) =>
      told(engine, proposalsOf(engine, input.state).remove(input.by)),
    ),

    ask: os.simulation.ask.handler(
      job(async (input, { engine, job }) => {
        const { state } = workbenchOf(engine.workspace, input.state);
        const model = new Model(await engine.endpoint(input.model));
        const agent: Actor = { kind: 'agent', name: model.name };
        // Before anything is spent.
        if (input.wanted === 'handlers') await engine.interpreter.toRun(new Map(), agent);
        const context = { api: apiFor(engine, agent), model, budget: engine.config.effective().budget, job };
        return { by: model.name, said: await askAgent(input.wanted, state, context) };
      }),
    ),
  };
}
