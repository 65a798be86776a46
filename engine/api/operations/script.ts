import { SCRIPT_FILE } from '#shared/task.ts';
import { readAsset } from '../../environments/assets.ts';
import { Sandbox } from '../../sandboxes/sandbox.ts';
import { runSolutionScript } from '../../verifiers/solution-script.ts';
import { overlaid } from '../../workspace/overlay.ts';
import { stateOf, textOf } from '../../workspace/task-folder.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

export const script = {
  run: os.script.run.handler(
    job(async (input, { engine, actor, job }) => {
      const { tasks, states, scratch } = engine.workspace;
      const task = tasks.get(input.task);
      using changed = overlaid(engine.workspace, task, input.asIf);
      const initial = states.snapshot(stateOf(changed));
      // Any other source is the caller's own.
      const stored = [...task.files].filter(
        ([name]) => name === SCRIPT_FILE && textOf(task.files, name) === input.source,
      );
      const python = await engine.interpreter.toRun(new Map(stored), actor);
      await using sandbox = await Sandbox.start(initial, engine.workspace, job);
      return await runSolutionScript(input.source, sandbox, {
        python,
        scratch,
        signal: job.signal,
        actor,
        job,
      });
    }),
  ),

  template: os.script.template.handler(({ input, context }) => {
    const { tasks, states } = context.engine.workspace;
    const { env } = states.get(stateOf(tasks.get(input.task)));
    return readAsset(env, `${env}.py`);
  }),
};
