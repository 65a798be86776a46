import type { Progress } from '#shared/job.ts';
import { validate, validateAsIf } from '../../validation/validate.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

export const validation = {
  run: os.validation.run.handler(
    job(async ({ tasks: given, plain }, { engine, actor, job }) => {
      const { workspace } = engine;
      const ids = [...new Set(given)];
      for (const id of ids) workspace.tasks.expect(id);
      // A refusal halfway would lose the results so far.
      for (const id of ids) await engine.interpreter.expectTrusted(workspace.tasks.get(id).files, id);
      const tasks = [];
      for (const [done, id] of ids.entries()) {
        const report = (progress: Progress): void =>
          job.report(ids.length > 1 ? { message: id, done, total: ids.length } : progress);
        const task = workspace.tasks.get(id);
        const python = engine.interpreter.toRun(task.files, actor);
        const result = await validate(task, { workspace, python, plain, actor, job: { ...job, report } });
        await workspace.tasks.saveReport(id, result);
        engine.events.send({ type: 'task', id });
        tasks.push({ id, ...result });
      }
      return { tasks };
    }),
  ),

  try: os.validation.try.handler(
    job(({ task, asIf }, { engine: { workspace, interpreter }, actor, job }) =>
      validateAsIf(workspace.tasks.get(task), asIf, { workspace, interpreter, actor, job }),
    ),
  ),
};
