import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { ExportOutcome } from '#shared/api/exchange.ts';
import { describeError } from '#shared/errors.ts';
import type { Trial } from '#shared/trial.ts';
import { toJson } from '../../support/json.ts';
import { explain } from '../../support/system-errors.ts';
import { TrialStore } from '../../trials/store.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import type { ExchangeContext } from '../format.ts';
import { toTrajectory } from './atif.ts';
import { trajectoryPath } from './layout.ts';

/** One file for each trial. A trial that cannot be written is noted, and costs none of the others. */
export async function writeTrials(
  tasks: readonly TaskFolder[],
  out: string,
  { workspace, job, note }: ExchangeContext,
): Promise<ExportOutcome['trials']> {
  const written: ExportOutcome['trials'] = [];
  for (const [done, task] of tasks.entries()) {
    job.signal.throwIfAborted();
    job.report({ message: `Exporting the trials of ${task.id}`, done, total: tasks.length });
    const store = new TrialStore(workspace, task.id);
    const { trials, problems } = store.list();
    for (const problem of problems) note(`A trial of "${task.id}" was left out. ${problem}`);
    for (const trial of trials.filter(({ blind }) => !blind)) {
      const path = trajectoryPath(out, task.id, trial.id);
      const leaveOut = (why: string): void =>
        note(`The trial ${trial.id} of "${task.id}" was left out. ${why}`);
      try {
        if (existsSync(path) && !holds(path, trial)) {
          leaveOut(`${path} is something that Taskwright did not write.`);
          continue;
        }
        const trajectory = toJson(toTrajectory(task, trial, store));
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, trajectory);
        written.push({ task: task.id, trial: trial.id, path });
      } catch (error) {
        leaveOut(describeError(explain(error)).message);
      }
    }
  }
  return written;
}

function holds(path: string, { id }: Trial): boolean {
  try {
    return JSON.parse(readFileSync(path, 'utf8')).extra.taskwright.id === id;
  } catch {
    return false;
  }
}
