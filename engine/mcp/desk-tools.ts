import { z } from 'zod';
import type { Api } from '#shared/api/contract.ts';
import { Arguments } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { TaskId } from '#shared/names.ts';
import { INSTRUCTION_FILE, type Stage, type Task } from '#shared/task.ts';
import { authoringTools } from '../agents/creator/authoring-tools.ts';
import { brief } from '../agents/creator/briefing.ts';
import { sandboxOf } from '../agents/creator/desk.ts';
import { readAsset } from '../environments/assets.ts';
import { conform } from '../support/yaml.ts';
import type { Desks } from './desks.ts';
import { type ServedTool, servedTool } from './offer.ts';
import { PAGE_CHARS } from './pages.ts';

const Which = z.object({ task: TaskId.describe("The task's id.") });

/** A tool that is not named here is taken to replace something, which is the safe guess. */
const EFFECTS: Record<string, ServedTool['effect']> = {
  show_diff: 'reads',
  search_sandbox: 'reads',
  read_task_file: 'reads',
  read_profile: 'reads',
  run_script: 'reads',
  draft_verifier: 'reads',
  try_verifier: 'reads',
  check_instruction: 'reads',
  show_trials: 'reads',
  validate: 'adds',
  add_notes: 'adds',
};

const CHANGED = 'The task has changed since you last read it';

/** The tools that work on one task, which each call names. */
export function deskTools(api: Api, desks: Desks): ServedTool[] {
  return [readTask(desks), ...sandboxTools(api, desks), ...creatorsTools(api, desks)];
}

const readTask = (desks: Desks): ServedTool =>
  servedTool({
    name: 'read_task',
    description:
      'Shows a task as it is now: its environment and state, instruction, solution, verifier, latest validation, your sandbox and your proposals.',
    effect: 'reads',
    input: Which.shape,
    run: ({ task }, job) =>
      desks.visit(task, job, async ({ desk, see }) => {
        const { api, sandbox } = desk;
        const parts = [
          (await api.draft.isOwn({ task }))
            ? 'This task is your own draft, so what you propose is applied at once.\n'
            : 'This task is not your own draft, so what you propose waits for the expert.\n',
          ...(sandbox ? [readAsset(sandbox.env, 'creator.md')] : []),
          await brief(desk, stageOf(desk.task), PAGE_CHARS),
        ];
        see();
        return parts.join('\n');
      }),
  });

function stageOf({ files, solution, status }: Task): Stage {
  if (!files[INSTRUCTION_FILE]?.text?.trim()) return 'explore';
  if (!solution) return 'solve';
  return status === 'draft' ? 'verify' : 'evolve';
}

/** Two tools stand for all of a sandbox's, which differ from one environment to the next. */
const sandboxTools = (api: Api, desks: Desks): ServedTool[] => [
  servedTool({
    name: 'sandbox_tools',
    description:
      "Lists the tools of a task's sandbox, with their arguments. A solver gets these and no others.",
    effect: 'reads',
    input: Which.shape,
    run: ({ task }, job) =>
      desks.visit(task, job, async ({ desk }) =>
        (await api.sandbox.tools(sandboxOf(desk)))
          .map(
            ({ name, description, readOnly, inputSchema: { $schema, ...schema } }) =>
              `${name}${readOnly ? ' (only reads)' : ''}: ${description}\n${JSON.stringify(schema)}`,
          )
          .join('\n\n'),
      ),
  }),
  servedTool({
    name: 'sandbox_call',
    description:
      "Calls one of the tools that sandbox_tools lists, on your disposable copy of the task's state. Calls that change it are recorded, and may become the solution. A live server is no copy, so only its read-only tools run.",
    effect: 'adds',
    input: { ...Which.shape, tool: z.string().min(1), arguments: Arguments.default({}) },
    run: ({ task, ...step }, job) =>
      desks.visit(task, job, async ({ desk }) => {
        return (await api.sandbox.call({ ...sandboxOf(desk), ...step }, { signal: job.signal })).result;
      }),
  }),
];

/** Whatever tools our own agent has, each with one more argument. */
function creatorsTools(api: Api, desks: Desks): ServedTool[] {
  const which = z.toJSONSchema(Which);
  // A tool looks at its task only when it runs.
  return authoringTools({ api, task: {} as Task, unattended: true }).map(
    ({ name, description, inputSchema }) => {
      const { properties, required = [] } = inputSchema as { properties: object; required?: string[] };
      const effect = EFFECTS[name] ?? 'replaces';
      return {
        name,
        description,
        effect,
        inputSchema: {
          ...inputSchema,
          properties: { ...which.properties, ...properties },
          required: ['task', ...required],
        },
        run({ task: given, ...args }, job) {
          const { task } = conform({ task: given }, `Bad arguments for ${name}`, Which);
          return desks.visit(task, job, async ({ desk, changed }) => {
            if (changed && effect !== 'reads')
              throw new TaskwrightError('conflict', `${CHANGED}, so nothing was done. Call read_task first.`);
            const tools = authoringTools({ ...desk, onProgress: job.report });
            const tool = tools.find((each) => each.name === name);
            if (!tool)
              throw new TaskwrightError('not-found', `${name} cannot be used on the task "${task}".`);
            const output = await tool.run(args, job.signal);
            return changed ? { ...output, text: `[${CHANGED}. Call read_task.]\n${output.text}` } : output;
          });
        },
      };
    },
  );
}
