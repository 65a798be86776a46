import { join } from 'node:path';
import type { Exported, ExportOutcome } from '#shared/api/exchange.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { describePartial, type PartialScores, partialScoresOf } from '#shared/grading.ts';
import { isPlan } from '#shared/plan.ts';
import { ONE_WORDING_CAUSE } from '#shared/rule.ts';
import { JUDGE_FILE } from '#shared/task.ts';
import { isWithin, userPath } from '../support/paths.ts';
import { TrialStore } from '../trials/store.ts';
import { currentScoreOf } from '../trials/task-score.ts';
import { whyNotValid } from '../validation/validity.ts';
import { OBJECTS, STATES, TASKS, TRASH } from '../workspace/layout.ts';
import { ObjectStore } from '../workspace/objects.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { bundle } from './bundle/format.ts';
import { checkExport } from './check.ts';
import type { ExchangeContext, Format, Written } from './format.ts';
import { harbor } from './harbor/harbor.ts';
import { mcpmark } from './mcpmark/format.ts';

export const FORMATS: readonly Format[] = [mcpmark, harbor, bundle];

export interface ExportRequest {
  tasks: string[];
  format: string;
  out: string;
  draft: boolean;
  trials: boolean;
}

export async function exportTasks(
  request: ExportRequest,
  given: Omit<ExchangeContext, 'note'>,
): Promise<ExportOutcome> {
  const { workspace } = given;
  const format = formatNamed(request.format);
  const out = userPath(request.out);
  refuseOwnFolder(workspace.root, out);
  const tasks = [...new Set(request.tasks)].map((id) => workspace.tasks.get(id));
  if (!format.takesJudged) refuseJudged(tasks, format);
  if (!request.draft) refuseDrafts(tasks);

  const notes = tasks.flatMap(doubtsAbout);
  const context = { ...given, note: (text: string) => notes.push(text) };
  const written = await format.write(tasks, out, context);
  const trials = (request.trials && (await format.writeTrials?.(tasks, out, context))) || [];
  const exported = await checkAll(format, out, tasks, written, context);
  if (!request.draft) refuseFailures(exported, out);
  const score = trials.length > 0 ? scoreOf(tasks, workspace) : undefined;
  if (score) notes.push(`The trials have a ${describePartial(score)}.`);
  return { out, exported, trials, score, notes };
}

/** What may fail a right solver, although the task is valid. */
function doubtsAbout({ id, staleAnswer, report, digest }: TaskFolder): string[] {
  const faults = report?.digest === digest ? report.gates.flatMap((gate) => gate.faults) : [];
  return [
    ...(staleAnswer ? [`The answer of "${id}" may be stale.`] : []),
    ...faults
      .filter(({ cause, waiver }) => cause === ONE_WORDING_CAUSE && !waiver)
      .map(({ message }) => `"${id}" has a warning. ${message}`),
  ];
}

const scoreOf = (tasks: TaskFolder[], workspace: Workspace): PartialScores | undefined =>
  partialScoresOf(
    tasks.flatMap((task) => currentScoreOf(task, new TrialStore(workspace, task.id).list().trials) ?? []),
  );

function formatNamed(name: string): Format {
  const format = FORMATS.find((candidate) => candidate.name === name);
  if (format) return format;
  const names = FORMATS.map((candidate) => candidate.name).join(', ');
  throw new TaskwrightError('bad-input', `There is no format "${name}". This Taskwright writes: ${names}.`);
}

function refuseOwnFolder(root: string, out: string): void {
  if (out !== root && ![TASKS, STATES, OBJECTS, TRASH].some((name) => isWithin(join(root, name), out)))
    return;
  throw new TaskwrightError('bad-input', `${out} holds the workspace's own files. Export to another folder.`);
}

function refuseJudged(tasks: TaskFolder[], { label }: Format): void {
  const reasons = tasks.flatMap(({ id, files, solution }) => {
    if (files.has(JUDGE_FILE))
      return `"${id}" is graded by a model judge, and ${label} runs neither it nor its reference.`;
    return isPlan(solution) ? `"${id}" is graded against a run of its plan, which ${label} cannot make.` : [];
  });
  if (reasons.length === 0) return;
  throw new TaskwrightError('refused', `${reasons.join('\n')}\nNothing was exported. A bundle can carry it.`);
}

function refuseDrafts(tasks: TaskFolder[]): void {
  const reasons = tasks.flatMap((task) => {
    const reason = whyNotValid(task);
    return reason ? `"${task.id}" is not valid: ${reason}` : [];
  });
  if (reasons.length === 0) return;
  throw new TaskwrightError(
    'refused',
    `${reasons.join('\n')}\nNothing was exported. Validate first, or export as a draft (--draft).`,
  );
}

async function checkAll(
  format: Format,
  out: string,
  tasks: TaskFolder[],
  written: Written[],
  context: ExchangeContext,
): Promise<Exported[]> {
  using folder = context.workspace.scratch.temporary('export');
  const read = format.reader(out, new ObjectStore(folder.path), context);
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const exported: Exported[] = [];
  for (const entry of written) {
    context.job.report({ message: `Checking ${entry.id}`, done: exported.length, total: written.length });
    const task = byId.get(entry.id) ?? context.workspace.tasks.get(entry.id);
    exported.push({ ...entry, check: await checkExport(task, () => read(entry), context) });
  }
  return exported;
}

function refuseFailures(exported: Exported[], out: string): void {
  const failed = exported.filter(({ check }) => check.status === 'fail');
  if (failed.length === 0) return;
  const reasons = failed.map(({ id, check }) => `"${id}" does not run as it was written. ${check.message}`);
  throw new TaskwrightError('refused', `${reasons.join('\n')}\nDo not use what is in ${out}.`);
}
