import { randomUUID } from 'node:crypto';
import { quietJob } from '../../support/job.ts';
import { OutsideTrial } from '../../trials/outside.ts';
import { expectTriable } from '../../trials/question.ts';
import { os } from '../implementer.ts';

export const solver = {
  begin: os.solver.begin.handler(({ input, context: { engine, actor } }) =>
    engine.supervise(async (closing) => {
      const { workspace, trials } = engine;
      const task = workspace.tasks.get(input.task);
      expectTriable(workspace, task);
      const python = await engine.interpreter.toRun(task.files, actor);
      const trial = await OutsideTrial.begin({ workspace, live: trials.live, task, python, actor }, closing);
      // Not the trial's id, which anyone can read in the overview.
      const session = randomUUID();
      trials.hold(session, trial);
      const { system, prompt } = trial.session;
      return { session, system, prompt, tools: await trial.session.tools() };
    }),
  ),

  call: os.solver.call.handler(({ input, context: { engine }, signal }) =>
    engine.trials.get(input.session).call(input.tool, input.arguments, quietJob(signal).signal),
  ),

  finish: os.solver.finish.handler(({ input, context: { engine } }) =>
    engine.supervise(async (closing) => {
      await using trial = engine.trials.take(input.session);
      return { trial: (await trial.finish(input.answer, closing)) ? trial.id : undefined };
    }),
  ),
};
