import type { NotRun } from '#shared/api/validation.ts';
import { describeError } from '#shared/errors.ts';
import type { Progress } from '#shared/job.ts';
import { LocalResults } from '../../validation/local-results.ts';
import { validate, validateAsIf } from '../../validation/validate.ts';
import { os } from '../implementer.ts';
import { job } from '../job.ts';

export const validation = {
  run: os.validation.run.handler(
    job(async ({ tasks: given, plain, reuse, keepGoing }, { engine, actor, job }) => {
      const { workspace } = engine;
      const ids = [...new Set(given)];
      for (const id of ids) workspace.tasks.expect(id);
      // A refusal halfway would lose the results so far.
      for (const id of ids) await engine.interpreter.expectTrusted(workspace.tasks.get(id).files, id);
      const results = new LocalResults(workspace, job);
      const tasks = [];
      const notRun: NotRun[] = [];
      for (const [done, id] of ids.entries()) {
        job.signal.throwIfAborted();
        const report = (progress: Progress): void =>
          job.report(ids.length > 1 ? { message: id, done, total: ids.length } : progress);
        const task = workspace.tasks.get(id);
        const python = engine.interpreter.toRun(task.files, actor);
        const kept = reuse && !plain ? await results.find(task, await python) : undefined;
        const passOver = (error: unknown): undefined => {
          const { code, message } = describeError(error);
          if (!keepGoing || code !== 'missing') throw error;
          notRun.push({ id, reason: message });
        };
        const context = { workspace, python, plain, actor, job: { ...job, report } };
        const result = kept ?? (await validate(task, context).catch(passOver));
        if (!result) continue;
        if (!kept) await results.keep(task, await python, result);
        await workspace.tasks.saveReport(id, result);
        engine.events.send({ type: 'task', id });
        tasks.push({ id, ...result, reused: !!kept, ...(kept && { verdicts: 0, durationMs: 0 }) });
      }
      return { tasks, ...(notRun.length > 0 && { notRun }) };
    }),
  ),

  try: os.validation.try.handler(
    job(({ task, asIf }, { engine: { workspace, interpreter }, actor, job }) =>
      validateAsIf(workspace.tasks.get(task), asIf, { workspace, interpreter, actor, job }),
    ),
  ),
};
