import { type Command, Option } from 'commander';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { describeJudgeCost, describeMarks, describePartial, type JudgeCost } from '#shared/grading.ts';
import { LIVE_COLUMNS, liveRows } from '#shared/live-table.ts';
import { MOST_DISTRACTORS, type PlanOptions, ReferenceKind } from '#shared/plan.ts';
import {
  type BatchOutcome,
  describeReported,
  type ModelScores,
  type Round,
  type Scores,
  type Trial,
  type TrialOverview,
  verdictOf,
} from '#shared/trial.ts';
import { type CommonOptions, chooseTasks, command, wholeNumberWithin, withWorkspace } from '../command.ts';
import { type FilterOptions, withFilters } from '../filters.ts';
import { colours, indent, table, toned } from '../output.ts';
import { confirmTrust } from '../trust.ts';

const NOTE_CHARS = 100;

interface Options extends CommonOptions, FilterOptions, PlanOptions {
  all?: boolean;
  model?: string[];
  k: number;
  parallel?: number;
  resume?: boolean;
  allowWrites?: boolean;
}

export function addTrial(program: Command): void {
  withFilters(command(program, 'trial [ids...]', 'let models try tasks, and score them'))
    .option('--all', 'every task')
    .option('--model <name>', 'a solver; may be given again (default: the model in the settings)', collect)
    .option('--k <n>', 'how many trials of each task for each model', wholeNumberWithin(1, 10_000), 4)
    .option('--parallel <n>', 'how many run at once (default: 4)', wholeNumberWithin(1, 64))
    .option('--resume', 'go on with the last unfinished batch of these tasks, models and k')
    .option('--allow-writes', "let solvers call a live server's tools that are not marked read-only")
    .addOption(
      new Option('--reference <how>', 'how a plan runs beside the solver (default: replay)').choices(
        ReferenceKind.options,
      ),
    )
    .option(
      '--distractors <n>',
      "with a plan: how many other servers' tools to offer (default: 20)",
      wholeNumberWithin(0, MOST_DISTRACTORS),
    )
    .option('--seed <n>', 'with a plan: draws the distractors (default: 1)', wholeNumberWithin(0, 2 ** 31))
    .action(
      (
        ids: string[],
        { all, model, k, parallel, resume, allowWrites, reference, distractors, seed, ...options }: Options,
      ) =>
        withWorkspace(options, async ({ api, wait }) => {
          const tasks = await chooseTasks(api, ids, all, options);
          if (tasks.length === 0)
            throw new TaskwrightError('bad-input', 'There is no task to try. Make one first.');
          const models = model ?? [(await api.settings.get()).effective.model];
          if (models.some((name) => !name.trim())) {
            throw new TaskwrightError('bad-input', 'Name the model that is to try, with --model.');
          }
          await confirmTrust(api, tasks);
          const json = await wait(
            api.trial.run({
              tasks,
              models,
              k,
              parallel,
              resume,
              allowWrites,
              beside: { reference, distractors, seed },
            }),
          );
          return { json, lines: describeOutcome(json) };
        }),
    );

  command(program, 'trials <id>', "list a task's trials and their scores")
    .option('--regrade', 'first judge their end states with the verifier as it is now')
    .action((task: string, { regrade, ...options }: CommonOptions & { regrade?: boolean }) =>
      withWorkspace(options, async ({ api, wait }) => {
        if (regrade) await confirmTrust(api, [task]);
        const again = regrade ? await wait(api.trial.regrade({ task })) : undefined;
        const overview = await api.trial.overview({ task });
        const lines = describeOverview(overview);
        if (again) lines.push(`Regraded ${count(again.regraded, 'trial')}. ${again.flipped.length} flipped.`);
        return { json: { ...overview, ...again }, lines };
      }),
    );
}

const collect = (name: string, earlier: string[] = []): string[] => [...earlier, name];

function describeOutcome({ models, tasks, k, judged }: BatchOutcome): string[] {
  const rows = [
    ...(tasks.length > 1 ? tasks.map((task) => rowOf(task.id, task)) : []),
    ...models.map((scores) => rowOf(colours.bold(scores.model), scores)),
  ];
  const errors = tasks.flatMap(({ trials }) => trials).filter((trial) => verdictOf(trial) === 'error');
  const causes = new Set(errors.map((trial) => trial.error ?? trial.grade?.error ?? ''));
  const advice = [
    ...(errors.some(({ grade }) => !grade)
      ? ['Give the same command with --resume to run what broke again.']
      : []),
    ...(errors.some(({ grade }) => grade?.judged)
      ? ['"taskwright trials ID --regrade" asks the judge again.']
      : []),
    ...(errors.some(({ grade }) => grade && !grade.judged)
      ? ['Mend the verifier, then run "taskwright trials ID --regrade".']
      : []),
  ];
  const note = `${count(errors.length, 'trial')} ended in an error, which counts in no score:`;
  return [
    ...table(rows, headOf(k)),
    ...describeMarked(models, judged),
    ...(errors.length > 0 ? ['', note, ...indent([...causes]), ...advice] : []),
  ];
}

function describeOverview({ trials, rounds, flags, stale, unfinished, problems }: TrialOverview): string[] {
  return [
    ...(trials.length === 0 ? ['No trials yet. Run some with "taskwright trial".'] : []),
    ...rounds.flatMap((round) => describeRound(round, trials)),
    ...flags.map(({ message }) => colours.yellow(message)),
    ...(stale.length > 0 ? [`${count(stale.length, 'trial waits', 'trials wait')} for --regrade.`] : []),
    ...unfinished.map(
      ({ models, k, left, running }) =>
        `A batch of ${models.join(', ')} with k = ${k} ${running ? 'is running, and ' : ''}has ${count(left, 'trial')} left.`,
    ),
    ...problems.map(colours.red),
  ];
}

function describeRound({ question, revision, current, models, overall }: Round, trials: Trial[]): string[] {
  const name = revision ? `Revision ${revision.number}` : 'No revision';
  const own = trials.filter((trial) => trial.question === question);
  return [
    colours.bold(current ? `${name} (current)` : name),
    ...indent(table(own.map(trialRow), ['trial', 'model', 'verdict', 'ending', 'turns', 'note'])),
    '',
    ...indent(
      table(
        models.map((scores) => rowOf(scores.model, scores)),
        headOf('k'),
      ),
    ),
    ...indent(describeMarked(models, overall.judged)),
    '',
  ];
}

/** What there is beside passes and failures: partial scores, the figures of live tasks, and who judged. */
function describeMarked(models: ModelScores[], judged: JudgeCost[] = []): string[] {
  const live = liveRows(models);
  return [
    models.flatMap(({ model, score }) => (score ? `${model}: ${describePartial(score)}` : [])),
    live.length > 0 ? table(live, Object.keys(LIVE_COLUMNS)) : [],
    judged.map((cost) => `Model-${describeJudgeCost(cost)}`),
  ].flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []));
}

function trialRow(trial: Trial): string[] {
  const { id, model, ending, turns, grade, flippedFrom, label, error } = trial;
  const failed = grade?.checks.find(({ status }) => status === 'fail');
  const cause = failed?.name ?? grade?.printed?.split('\n').at(-1) ?? '';
  const note = error ?? grade?.error ?? (label ? `${label.mode} (by ${label.by})` : cause);
  const remark = flippedFrom ? `was ${flippedFrom.verdict}` : describeReported(trial);
  const remarks = [remark, describeMarks(grade)].filter(Boolean).join('; ');
  const verdict = toned(verdictOf(trial)) + (remarks ? ` (${remarks})` : '');
  return [id, model, verdict, ending, String(turns), note.replace(/\s+/g, ' ').slice(0, NOTE_CHARS)];
}

const headOf = (k: number | string): string[] =>
  `,passed,pass@1,95% interval,pass@${k},pass^${k},errors,turns,calls,tokens,time,total cost`.split(',');

function rowOf(name: string, scores: Scores): string[] {
  const { passed, failed, errors, spread, interval, mean, cost } = scores;
  const percent = (share: number | null): string => (share === null ? '-' : `${Math.round(share * 100)}%`);
  return [
    name,
    `${passed}/${passed + failed}`,
    percent(scores['pass@1']) + (spread === null ? '' : ` ± ${percent(spread)}`),
    interval.map(percent).join(' to '),
    percent(scores['pass@k']),
    percent(scores['pass^k']),
    String(errors),
    mean.turns.toFixed(1),
    mean.toolCalls.toFixed(1),
    mean.tokens === undefined ? '-' : Math.round(mean.tokens).toLocaleString('en-US'),
    `${(mean.durationMs / 1000).toFixed(1)} s`,
    cost === undefined ? '-' : `$${cost.toFixed(cost < 1 ? 4 : 2)}`,
  ];
}
