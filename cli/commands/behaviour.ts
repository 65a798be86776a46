import type { Command } from 'commander';
import { conform } from '#engine/support/yaml.ts';
import { Behaviour, type ShownBehaviour } from '#shared/behaviour.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';

interface AddOptions extends CommonOptions {
  sql: string;
  name?: string;
  role?: string;
  set?: string[];
  setup?: string;
  watch?: string[];
  ordered?: boolean;
  lenient?: boolean;
  tuning?: boolean;
  was?: string;
  reference?: string;
}

export function addBehaviour(program: Command): void {
  const behaviour = program
    .command('behaviour')
    .description("check what a database's functions, policies, triggers and views do");

  command(
    behaviour,
    'list <id>',
    'show the recorded and the proposed behaviours, with what each gives',
  ).action((task: string, options: CommonOptions) =>
    withWorkspace(options, async ({ api, wait }) => {
      const list = await wait(api.behaviour.list({ task }));
      const { behaviours, dated } = list;
      const lines = behaviours.flatMap((each, at) => [
        ...(each.subject === behaviours[at - 1]?.subject ? [] : [each.subject]),
        ...describe(each),
      ]);
      if (dated)
        lines.push(
          `Depends on the date: ${dated.subjects.join(', ')}. For the instruction: ${dated.sentence}`,
        );
      return {
        json: list,
        lines: lines.length > 0 ? lines : [`No behaviours. Next: taskwright behaviour add ${task} --sql ...`],
      };
    }),
  );

  command(behaviour, 'add <id>', 'record a statement, a tuning check or a reference query, and draft again')
    .requiredOption('--sql <text>', 'the statement or the query')
    .option('--name <text>', "the check's name")
    .option('--role <role>', 'run it as this role')
    .option('--set <name=value...>', 'session settings')
    .option('--setup <sql>', 'what the superuser runs first')
    .option('--watch <view...>', 'views whose rows must change as they do for the solution')
    .option('--ordered', 'the rows must come in the same order')
    .option('--lenient', 'any error will do for an error')
    .option('--tuning', 'the query must give the same rows as at first, at a lower estimated cost')
    .option('--was <sql>', 'with --tuning: the query to run on the initial state, if that is another')
    .option('--reference <table>', 'the query gives, at grading time, the rows that this table must have')
    .action((task: string, options: AddOptions) =>
      withWorkspace(options, async ({ api, wait }) => {
        const saved = await wait(api.behaviour.add({ task, behaviour: behaviourOf(options) }));
        return {
          json: { id: task, ...saved },
          lines: [...saved.warnings, `Added it. Next: taskwright validate ${task}`],
        };
      }),
    );

  command(
    behaviour,
    'remove <id> <behaviour>',
    'remove one by its id, or all proposals with a subject, and draft again',
  ).action((task: string, id: string, options: CommonOptions) =>
    withWorkspace(options, async ({ api, wait }) => {
      const saved = await wait(api.behaviour.remove({ task, id }));
      return {
        json: { id: task, ...saved },
        lines: [...saved.warnings, `Removed it. Next: taskwright validate ${task}`],
      };
    }),
  );
}

function behaviourOf({
  sql,
  name,
  role,
  set,
  setup,
  watch,
  ordered,
  lenient,
  tuning,
  was,
  reference,
}: AddOptions): Behaviour {
  const kind = reference !== undefined ? 'reference' : tuning ? 'tuning' : 'statement';
  const settings = set && Object.fromEntries(set.map(settingOf));
  const fields = { kind, sql, name, role, settings, setup, watch, ordered, lenient, was, table: reference };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return conform(Object.fromEntries(given), `The options of a ${kind} check`, Behaviour);
}

function settingOf(text: string): [string, string] {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!name)
    throw new TaskwrightError(
      'bad-input',
      `--set takes NAME=VALUE, such as app.tenant=1, and not "${text}".`,
    );
  return [name, value];
}

function describe({ id, origin, behaviour, gave, problem }: ShownBehaviour): string[] {
  const { role, settings = {}, setup } = behaviour.kind === 'statement' ? behaviour : {};
  const how = [
    role && `as ${role}`,
    ...Object.entries(settings).map((setting) => setting.join('=')),
    setup && `after ${setup}`,
  ];
  return [
    [id, origin, behaviour.sql, ...how],
    ['       ', gave?.summary ?? `Problem: ${problem}`],
  ].map((parts) => `  ${parts.flatMap((part) => part?.replace(/(?<=\S)\s+/g, ' ') ?? []).join('  ')}`);
}
