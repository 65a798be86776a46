import { type Command, Option } from 'commander';
import { readTyped } from '#engine/support/text.ts';
import { parseCalls } from '#engine/workspace/call-files.ts';
import type { Api } from '#shared/api/contract.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { STALENESS } from '#shared/library.ts';
import { parseStateRef } from '#shared/state.ts';
import {
  Difficulty,
  type FileWrite,
  INSTRUCTION_FILE,
  SCRIPT_FILE,
  SOLUTION_FILE,
  type Task,
  type TaskDetails,
  VERIFIER_FILE,
} from '#shared/task.ts';
import { type CommonOptions, command, type Session, withWorkspace } from '../command.ts';
import { type FilterOptions, queryOf, withFilters } from '../filters.ts';
import { colours, indent, table, toned } from '../output.ts';
import { addTaskConfirm, describeDoubt } from './move.ts';
import { reportDeleted } from './trash.ts';
import { describeGates } from './validate.ts';

interface Options extends CommonOptions, Partial<TaskDetails> {
  state?: string;
  instruction?: string;
  solution?: string;
  verifier?: string;
  script?: string;
  reason?: string;
}

type Contents = Omit<Parameters<Api['task']['create']>[0], 'id'> & { files: FileWrite[] };

export function addTask(program: Command): void {
  const task = program.command('task').description('make, change, list and show tasks');

  command(task, 'delete <ids...>', 'put tasks in the trash').action((ids: string[], options: CommonOptions) =>
    withWorkspace(options, async ({ api }) => reportDeleted(await api.trash.deleteTasks({ ids }))),
  );

  withParts(command(task, 'new <id>', 'make a task'), { required: true }).action(
    (id: string, options: Options) =>
      withWorkspace(options, async ({ api }) => {
        const json = await api.task.create({ id, ...readContents(options) });
        const next = options.solution
          ? []
          : [`Next: taskwright task set ${json.id} --solution FILE, or --script FILE`];
        return { json, lines: [`Made the task ${json.id} in ${json.path}.`, ...next] };
      }),
  );

  withParts(command(task, 'set <id>', 'replace parts of a task, and keep what they were as a revision'))
    .addOption(
      new Option(
        '--script <file>',
        'run this Python script, and keep it with its calls as the solution',
      ).conflicts(['solution', 'state']),
    )
    .option('--reason <text>', "why, for the task's history")
    .action((id: string, options: Options) =>
      withWorkspace(options, async (session) => {
        const contents = readContents(options);
        if (options.script) await addScript(contents, id, options.script, session);
        if (
          contents.files.length === 0 &&
          !contents.state &&
          Object.keys(contents.details ?? {}).length === 0
        ) {
          throw new TaskwrightError(
            'bad-input',
            'Give at least one part to replace, such as --instruction FILE.',
          );
        }
        const reason = options.reason?.trim() || 'Set from the command line';
        const json = await session.api.task.update({ id, ...contents, reason });
        return {
          json,
          lines: [
            `Changed the task ${json.id}. Its status is ${toned(json.status)}.`,
            ...describeDoubt(json),
          ],
        };
      }),
    );

  withFilters(command(task, 'list', 'list the tasks')).action((options: CommonOptions & FilterOptions) =>
    withWorkspace(options, async ({ api }) => {
      const query = queryOf(options);
      const json = await api.task.list(query);
      const none = query ? 'No task matches.' : 'No tasks yet. Add one with "taskwright task new".';
      if (json.tasks.length === 0) return { json, lines: [none] };
      const stale = new Map((await api.library.rows()).rows.map((row) => [row.id, row.stale]));
      const rows = json.tasks.map((each) => [
        each.id,
        toned(each.status),
        stateOf(each),
        each.difficulty,
        each.title,
        [
          ...each.lacks.map((lack) => `lacks ${lack}`),
          ...(stale.get(each.id) ?? []).map((way) => STALENESS[way].toLowerCase()),
        ].join('; '),
      ]);
      const problems = json.tasks.flatMap((each) =>
        each.problems.map((text) => `${colours.red(each.id)}: ${text}`),
      );
      return {
        json,
        lines: [...table(rows, ['id', 'status', 'state', 'difficulty', 'title', 'notes']), ...problems],
      };
    }),
  );

  addTaskConfirm(task);

  command(task, 'show <id>', 'show a task').action((id: string, options: CommonOptions) =>
    withWorkspace(options, async ({ api }) => {
      const json = await api.task.show({ id });
      return { json, lines: describeTask(json) };
    }),
  );
}

function withParts(target: Command, { required = false } = {}): Command {
  const part = (flags: string, help: string): Option => new Option(flags, help).makeOptionMandatory(required);
  const list = (text: string): string[] => text.split(',').filter((tag) => tag.trim() !== '');
  return target
    .addOption(part('--state <name>', 'the initial state; NAME@N is version N'))
    .addOption(part('--instruction <file>', 'the instruction, in Markdown'))
    .option('--solution <file>', 'the solution, as a call file')
    .option('--verifier <file>', 'the verifier, in Python')
    .option('--title <text>')
    .option('--category <text>')
    .option('--tags <a,b>', '', list)
    .option('--author <name>')
    .addOption(new Option('--difficulty <level>').choices(Difficulty.options));
}

function readContents({
  state,
  instruction,
  solution,
  verifier,
  title,
  category,
  tags,
  author,
  difficulty,
}: Options): Contents {
  const files: FileWrite[] = [];
  if (instruction) files.push({ name: INSTRUCTION_FILE, text: readTyped(instruction) });
  if (verifier) files.push({ name: VERIFIER_FILE, text: readTyped(verifier) });
  if (solution) {
    // Kept as it was typed, comments and all, once it is known to be readable.
    const text = readTyped(solution);
    parseCalls(text, solution);
    files.push({ name: SOLUTION_FILE, text });
  }
  const given = Object.entries({ title, category, tags, author, difficulty }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    state: state === undefined ? undefined : parseStateRef(state),
    files,
    details: Object.fromEntries(given),
  };
}

async function addScript(
  contents: Contents,
  task: string,
  file: string,
  { api, wait }: Session,
): Promise<void> {
  const source = readTyped(file);
  const { steps, error } = await wait(api.script.run({ task, source }));
  if (error)
    throw new TaskwrightError(
      'bad-input',
      `${file}${error.line ? `, line ${error.line}` : ''}: ${error.message}`,
    );
  contents.files.push({ name: SCRIPT_FILE, text: source });
  contents.solution = { steps };
}

const stateOf = ({ state }: Pick<Task, 'state'>): string =>
  state ? `${state.name}@${state.version}` : 'none';

function describeTask(task: Task): string[] {
  const facts = table([
    ['status', toned(task.status)],
    ['state', stateOf(task)],
    ['category', task.category],
    ['tags', task.tags.join(', ')],
    ['author', task.author],
    ['difficulty', task.difficulty],
    ['path', task.path],
    ['files', Object.keys(task.files).join(', ')],
  ]);
  const gates = task.report?.digest === task.digest ? ['', ...indent(describeGates(task.report.gates))] : [];
  const instruction = task.files[INSTRUCTION_FILE]?.text?.trimEnd() ?? '';
  return [
    `${colours.bold(task.title)} (${task.id})`,
    ...indent([...facts, ...task.problems.map(colours.red), ...describeDoubt(task)]),
    ...gates,
    '',
    instruction,
  ];
}
