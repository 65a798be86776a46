import { isCallStep } from '#shared/calls.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { slugify } from '#shared/names.ts';
import type { GeneratedTask } from '#shared/persona.ts';
import type { StatePin } from '#shared/state.ts';
import { INSTRUCTION_FILE, SOLUTION_FILE } from '#shared/task.ts';
import { Model } from '../../../agents/model/model.ts';
import { type CallContext, os } from '../../../api/implementer.ts';
import { job } from '../../../api/job.ts';
import { announce } from '../../../api/operations/task.ts';
import { type Job, quietJob } from '../../../support/job.ts';
import { Demonstration } from '../../../verifiers/demonstration.ts';
import { draftWithWarnings } from '../../../verifiers/draft/draft.ts';
import { formatCalls } from '../../../workspace/call-files.ts';
import { type App, appOf, snapshotOf } from '../app.ts';
import { entitiesOf } from '../context-tree.ts';
import { generateTasks } from '../generate/generate.ts';
import { evidenceIn, inferBlueprint, toBlueprintText } from '../populate/infer.ts';
import { populate } from '../populate/populate.ts';

const inferredFor = async (app: App, job: Job): Promise<string> =>
  toBlueprintText(inferBlueprint(await evidenceIn(app, job)));

export const persona = {
  blueprint: os.persona.blueprint.handler(
    job(async ({ state, afresh }, { engine, job }) => {
      const app = appOf(engine.workspace.states.snapshot(state));
      const stored = afresh ? undefined : app.setup.blueprint;
      return { text: stored ?? (await inferredFor(app, job)), inferred: !stored };
    }),
  ),

  populate: os.persona.populate.handler(
    job(async ({ state, blueprint, seed, dropRecordings, model }, { engine, actor, job }) => {
      const { states, objects } = engine.workspace;
      const original = states.get(state);
      const before = appOf(states.snapshot(original));
      const { name = 'The blueprint', text = before.setup.blueprint ?? (await inferredFor(before, job)) } =
        blueprint ?? {};
      const app = await populate(
        before,
        { name, text, seed, model: async () => new Model(await engine.endpoint(model)) },
        job,
      );
      if (dropRecordings) app.setup.recordings = [];
      const source = `state:${original.name}@${original.version}, populated`;
      const provenance = { source, capturedBy: actor.name, licence: original.licence };
      const added = await states.add(original.name, snapshotOf(app, objects), provenance, job);
      engine.events.send({ type: 'states' });
      const { types, recordings } = app.setup;
      const all = entitiesOf(app.user, types);
      const entities = Object.fromEntries(
        types.map((type) => [type.name, all.filter((each) => each.type === type).length]),
      );
      const notes =
        recordings.length > 0
          ? ['It still holds the recordings, with their real data. Drop them before you share it.']
          : [];
      return { ...added.state, unchanged: added.unchanged, notes, entities };
    }),
  ),

  generate: os.persona.generate.handler(
    job(async ({ state: ref, group, plain, model: name, ...wanted }, context) => {
      const { engine, actor, job } = context;
      const { workspace } = engine;
      const state = workspace.states.pin(ref);
      const holder = workspace.tasks.owning(group);
      if (holder)
        throw new TaskwrightError(
          'conflict',
          `"${holder}" is a task, and can hold no others. Choose another group.`,
        );
      const hasModel = !plain && actor.kind === 'person' && (name ?? engine.config.effective().model);
      const model = hasModel ? new Model(await engine.endpoint(name)) : undefined;
      const existing = workspace.tasks
        .list()
        .filter((task) => task.state?.name === state.name)
        .map(({ solution }) => (solution ?? []).filter(isCallStep).map(({ tool }) => tool));
      const tasks: GeneratedTask[] = [];
      const notes = await generateTasks(
        workspace.states.snapshot(state),
        { ...wanted, existing, model },
        { host: workspace, actor, job },
        async (task) => void tasks.push(await save(task, group, state, context)),
      );
      return { tasks, notes };
    }),
  ),
};

/** As an ordinary draft, with a drafted verifier. An agent's is its own, until a person edits it. */
async function save(
  task: Omit<GeneratedTask, 'id'>,
  group: string,
  state: StatePin,
  { engine, actor, job }: CallContext & { job: Job },
): Promise<GeneratedTask> {
  const { workspace } = engine;
  const stem = `${group}/${slugify(task.chain.slice(0, 3).join(' ')).slice(0, 70).replace(/-$/, '') || 'task'}`;
  let id = stem;
  for (let number = 2; workspace.tasks.exists(id); number++) id = `${stem}-${number}`;
  const by = { by: actor, own: actor.kind === 'agent' };
  let folder = await workspace.tasks.create(id, {
    ...by,
    state,
    details: { tags: ['generated'] },
    files: [
      { path: INSTRUCTION_FILE, content: task.instruction },
      { path: SOLUTION_FILE, content: formatCalls(task.solution) },
    ],
  });
  const warnings = [...task.warnings];
  try {
    await using shown = await Demonstration.replay(folder, { workspace, actor, job: quietJob(job.signal) });
    const draft = await draftWithWarnings(shown);
    const files = Object.entries(draft.files).map(([path, content]) => ({ path, content }));
    folder = await workspace.tasks.update(id, { ...by, files, reason: 'Drafted the verifier' });
    warnings.push(...draft.warnings);
  } catch (error) {
    job.signal.throwIfAborted();
    warnings.push(`No verifier could be drafted. ${describeError(error).message}`);
  } finally {
    announce(engine, folder);
  }
  return { ...task, id, warnings };
}
