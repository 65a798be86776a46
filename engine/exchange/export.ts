import { join } from 'node:path';
import type { Exported } from '#shared/api/exchange.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Job } from '../support/job.ts';
import { isWithin, userPath } from '../support/paths.ts';
import { statusOf } from '../validation/validate.ts';
import { OBJECTS, STATES, TASKS } from '../workspace/layout.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Format } from './format.ts';
import { mcpmark } from './mcpmark.ts';

const FORMATS: readonly Format[] = [mcpmark];

export interface ExportRequest {
  tasks: string[];
  format: string;
  out: string;
  draft: boolean;
}

export async function exportTasks(
  request: ExportRequest,
  workspace: Workspace,
  job: Job,
): Promise<{ out: string; exported: Exported[] }> {
  const format = FORMATS.find(({ name }) => name === request.format);
  if (!format) {
    const names = FORMATS.map(({ name }) => name).join(', ');
    throw new TaskwrightError(
      'bad-input',
      `There is no format "${request.format}". This Taskwright writes: ${names}.`,
    );
  }
  const out = userPath(request.out);
  if (
    out === workspace.root ||
    [TASKS, STATES, OBJECTS].some((name) => isWithin(join(workspace.root, name), out))
  ) {
    throw new TaskwrightError(
      'bad-input',
      `${out} holds the workspace's own files. Export to another folder.`,
    );
  }
  const tasks = [...new Set(request.tasks)].map((id) => workspace.tasks.get(id));
  const drafts = request.draft ? [] : tasks.filter((task) => statusOf(task) === 'draft');
  if (drafts.length > 0) {
    const reasons = drafts.map((task) => `"${task.id}" is not valid: ${whyDraft(task)}`).join('\n');
    throw new TaskwrightError(
      'refused',
      `${reasons}\nNothing was exported. Validate first, or export as a draft.`,
    );
  }
  return { out, exported: await format.write(tasks, out, workspace, job) };
}

function whyDraft({ problems, report, digest }: TaskFolder): string {
  if (problems[0]) return problems[0];
  if (!report) return 'it has not been validated.';
  const failed = report.digest === digest && report.gates.find((gate) => gate.status === 'fail');
  return failed ? `the gate ${failed.name} fails.` : 'its last validation is out of date.';
}
