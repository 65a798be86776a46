import { validate } from '../../validation/validate.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

export const validation = {
  run: os.validation.run.handler(
    job(async (input, { engine, actor, job }) => {
      const { workspace } = engine;
      const ids = [...new Set(input.tasks)];
      for (const id of ids) workspace.tasks.expect(id);
      const tasks = [];
      for (const id of ids) {
        const report = await validate(workspace.tasks.get(id), {
          workspace,
          python: await engine.python(),
          actor,
          job,
        });
        await workspace.tasks.saveReport(id, report);
        engine.events.send({ type: 'task', id });
        tasks.push({ id, ...report });
      }
      return { tasks };
    }),
  ),
};
