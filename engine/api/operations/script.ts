import { Sandbox } from '../../sandboxes/sandbox.ts';
import { readTemplate } from '../../support/package.ts';
import { runSolutionScript } from '../../verifiers/solution-script.ts';
import { stateOf } from '../../workspace/task-folder.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

export const script = {
  run: os.script.run.handler(
    job(async (input, { engine, actor, job }) => {
      const { tasks, states, scratch } = engine.workspace;
      const initial = states.snapshot(stateOf(tasks.get(input.task)));
      const python = await engine.python();
      await using sandbox = await Sandbox.start(initial, scratch, job);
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
    return readTemplate(`scripts/${states.get(stateOf(tasks.get(input.task))).env}.py`);
  }),
};
