import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import { readCalls } from '#engine/workspace/call-files.ts';
import type { Api } from '#shared/api/contract.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { Label } from '#shared/example.ts';
import type { Running } from '#shared/job.ts';
import type { Task } from '#shared/task.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';

interface Options extends CommonOptions {
  label: Label;
  calls?: string;
  trial?: string;
  note?: string;
}

export function addExample(program: Command): void {
  const example = program.command('example').description("keep a verifier's regression tests");

  command(example, 'add <id>', 'keep calls that the verifier must accept, or must reject')
    .addOption(new Option('--label <label>').choices(Label.options).makeOptionMandatory())
    .option('--calls <file>', 'a call file')
    .addOption(new Option('--trial <trial>', "one of the task's trials").conflicts('calls'))
    .option('--note <text>', "what it shows (default: the file's name, or the trial's)")
    .action((id: string, options: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const { examples } = await wait(keep(api, id, options));
        return {
          json: { id, examples },
          lines: [`Added a ${options.label} example. Next: taskwright validate ${id}`],
        };
      }),
    );
}

function keep(api: Api, task: string, { label, calls, trial, note }: Options): Running<Task> {
  if (trial) return api.trial.keep({ task, trial, as: label, note });
  if (!calls) throw new TaskwrightError('bad-input', 'Give --calls FILE, or --trial TRIAL.');
  return api.example.add({ task, label, note: note ?? parse(calls).name, from: { calls: readCalls(calls) } });
}
