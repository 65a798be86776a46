import type { Command } from 'commander';
import { FORMATS } from '#engine/exchange/export.ts';
import type { Api } from '#shared/api/contract.ts';
import type { ExportOutcome } from '#shared/api/exchange.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count, oneOf } from '#shared/format.ts';
import { type CommonOptions, chooseTasks, command, withWorkspace } from '../command.ts';
import { type FilterOptions, withFilters } from '../filters.ts';
import { indent, toned } from '../output.ts';

interface Options extends CommonOptions, FilterOptions {
  all?: boolean;
  approved?: boolean;
  format: string;
  out: string;
  draft?: boolean;
  trials?: boolean;
}

export function addExport(program: Command): void {
  withFilters(
    command(
      program,
      'export [ids...]',
      'write tasks and their states out, and run them from what was written',
    ),
  )
    .option('--all', 'every task')
    .option('--approved', 'only the approved ones')
    .requiredOption('--format <format>', oneOf(FORMATS.map(({ name }) => name)))
    .requiredOption('--out <dir>', 'a folder, which may be a checkout of the harness')
    .option('--draft', 'also export tasks that are not valid')
    .option('--trials', 'also write their trials')
    .action((ids: string[], { all, approved, format, out, draft, trials, ...options }: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const chosen = await chooseTasks(api, ids, all || (approved && ids.length === 0), options);
        const tasks = approved ? await onlyApproved(api, chosen) : chosen;
        const json = await wait(api.exchange.export({ tasks, format, out, draft, trials }));
        return { json, lines: describeExport(json) };
      }),
    );
}

async function onlyApproved(api: Api, ids: string[]): Promise<string[]> {
  const tasks = await Promise.all(ids.map((id) => api.task.show({ id })));
  const approved = tasks.filter(({ status }) => status === 'approved').map(({ id }) => id);
  if (approved.length > 0) return approved;
  throw new TaskwrightError(
    'refused',
    'None of those tasks is approved. Nothing was exported. "taskwright review queue" lists what awaits a review.',
  );
}

function describeExport({ out, exported, trials, notes }: ExportOutcome): string[] {
  const withTrials = trials.length > 0 ? ` and ${count(trials.length, 'trial')}` : '';
  return [
    ...exported.flatMap(({ id, path, command, check }) => [
      id,
      ...indent([path, command, `${toned(check.status)} ${check.message}`]),
    ]),
    ...notes,
    `Exported ${count(exported.length, 'task')}${withTrials} to ${out}.`,
  ];
}
