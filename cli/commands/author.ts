import { type Command, Option } from 'commander';
import type { Authored, Commission } from '#shared/author.ts';
import type { Usage } from '#shared/chat.ts';
import { count, formatDollars } from '#shared/format.ts';
import { parseStateRef } from '#shared/state.ts';
import { Difficulty } from '#shared/task.ts';
import { type CommonOptions, command, numberWithin, wholeNumberWithin, withWorkspace } from '../command.ts';
import { colours, indent, toned } from '../output.ts';

type Options = CommonOptions &
  Omit<Commission, 'state' | 'budget'> &
  Commission['budget'] & { state: string };

export function addAuthor(program: Command): void {
  command(program, 'author', 'have the agent write tasks unattended; run it again to resume')
    .requiredOption('--state <name>', 'the initial state; NAME@N is version N')
    .requiredOption('--topic <text>', 'what the tasks should be about')
    .requiredOption('--model <name>', 'the model that writes them')
    .option('--count <n>', 'how many (default: 1)', wholeNumberWithin(1, 1000))
    .addOption(new Option('--target <difficulty>', 'how hard (default: medium)').choices(Difficulty.options))
    .option('--solver <name>', 'the model that tries them (default: the one that writes)')
    .option('--k <n>', 'trials of each version (default: 4)', wholeNumberWithin(1, 100))
    .option('--rounds <n>', 'how often a task may be evolved (default: 3)', wholeNumberWithin(0, 100))
    .option('--turns <n>', 'turns for each step (default: as in the settings)', wholeNumberWithin(1, 1000))
    .option('--tokens <n>', 'a budget for all of the work', wholeNumberWithin(1, 1e12))
    .option('--dollars <amount>', 'the same in money; the models need prices', numberWithin(0.001, 1e6))
    .action(({ state, turns, tokens, dollars, ...options }: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const budget = { turns, tokens, dollars };
        const json = await wait(api.author.run({ ...options, state: parseStateRef(state), budget }));
        const negative =
          json.tasks.some(({ status, outcome }) => status === 'draft' && outcome !== 'edited') ||
          json.skipped.some(({ cause }) => cause === 'empty' || cause === 'budget');
        return { json, lines: describe(json), negative };
      }),
    );
}

function describe({ tasks, skipped, spend }: Authored): string[] {
  const reached = tasks.filter(({ outcome }) => outcome === 'reached').length;
  return [
    ...tasks.flatMap((task) => [
      `${colours.bold(task.id)}: ${toned(task.status)}, ${task.outcome} ${colours.dim(`(${describeSpend(task.spend)})`)}`,
      ...indent([task.message]),
    ]),
    ...skipped.map(({ message }) => `${toned('skipped')}: ${message}`),
    `${reached} of ${count(tasks.length + skipped.length, 'task')} reached the target, for ${describeSpend(spend)}.`,
  ];
}

const describeSpend = ({ input, output, estimated, cost }: Usage): string =>
  `${estimated ? '~' : ''}${count(input + output, 'token')}${cost === undefined ? '' : `, ${formatDollars(cost)}`}`;
