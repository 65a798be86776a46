import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isCallStep, type Step, stepsOf } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { finish } from '#shared/job.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import { type AgentTool, defineTool } from '../tool.ts';
import { resolveChange, StateEdit } from './changes.ts';
import { describeDiff, describeFault, describeStep } from './describe.ts';
import { type Desk, sandboxOf, type ToolAt } from './desk.ts';
import { exploreTools } from './explore-tools.ts';
import { propose, tryCheat } from './proposing-tools.ts';
import { showTrials } from './trial-tools.ts';
import { checkInstruction, draftVerifier, tryVerifier, validate } from './verifying-tools.ts';

const MOST_MATCHES = 100;
const STEPS_SHOWN = 20;

/** What an author needs beyond the sandbox's own tools. Each is a call to the API, and none writes to the task. */
export function authoringTools(desk: Desk): AgentTool[] {
  const tools = [
    showDiff,
    resetSandbox,
    searchSandbox,
    readTaskFile,
    runScript,
    draftVerifier,
    tryVerifier,
    validate,
    propose,
    tryCheat,
    checkInstruction,
    showTrials,
  ];
  return [...tools.map((tool) => tool(desk)), ...exploreTools(desk)];
}

const showDiff: ToolAt = (desk) =>
  defineTool({
    name: 'show_diff',
    description: 'Lists how the sandbox differs from the initial state.',
    input: {},
    run: async () => describeDiff(await desk.api.sandbox.diff(sandboxOf(desk))),
  });

const resetSandbox: ToolAt = (desk) =>
  defineTool({
    name: 'reset_sandbox',
    description:
      "Puts the sandbox back to the initial state, and forgets its recorded calls. Refused while it holds unsaved work of the expert's.",
    input: {},
    async run() {
      const unsaved = await unsavedCalls(desk);
      if (unsaved.length > 0) {
        throw new TaskwrightError(
          'refused',
          `The sandbox holds ${count(unsaved.length, 'call')} by the expert that nothing has saved, so it was not reset. Ask the expert to save or reset, or give your solution as a script or as calls, which run on a fresh copy.`,
        );
      }
      await desk.api.sandbox.reset(sandboxOf(desk));
      return 'The sandbox is back at the initial state.';
    },
  });

/** The expert's changes in the sandbox that neither the solution nor an example holds. */
async function unsavedCalls(desk: Desk): Promise<Step[]> {
  const { solution = [], examples } = desk.task;
  const saved = [...solution, ...examples.flatMap(({ calls = [] }) => calls)].filter(isCallStep);
  const calls = await desk.api.sandbox.calls(sandboxOf(desk));
  return stepsOf(calls.filter(({ actor }) => actor.kind === 'person')).filter(
    (step) =>
      !saved.some(
        ({ tool, arguments: args }) => tool === step.tool && isDeepStrictEqual(args, step.arguments),
      ),
  );
}

const searchSandbox: ToolAt = (desk) =>
  defineTool({
    name: 'search_sandbox',
    description:
      "Finds plain text in the sandbox's names and contents, ignoring case. Solvers do not have this tool.",
    input: { query: z.string().min(1) },
    async run({ query }, signal) {
      const search = { at: sandboxOf(desk), query, limit: MOST_MATCHES };
      const { matches, truncated } = await desk.api.browse.search(search, { signal });
      const lines = matches.map(({ item, excerpt }) =>
        excerpt ? `${item.path}:${excerpt.line}: ${excerpt.text}` : item.path,
      );
      return (
        [...lines, ...(truncated ? ['There are more. Narrow the query.'] : [])].join('\n') || 'No matches.'
      );
    },
  });

const readTaskFile: ToolAt = ({ task }) =>
  defineTool({
    name: 'read_task_file',
    description: `Reads one of the task's own files, such as ${VERIFIER_FILE}. These are not in the sandbox.`,
    input: { name: z.string() },
    run({ name }) {
      const text = task.files[name]?.text;
      if (typeof text === 'string') return text;
      const names = Object.keys(task.files).join(', ');
      throw new TaskwrightError('not-found', `The task has no text file "${name}". Its files are: ${names}.`);
    },
  });

const runScript: ToolAt = (desk) =>
  defineTool({
    name: 'run_script',
    description:
      'Runs Python on a fresh copy of the initial state, and returns what it printed and the calls that it made. For working out a solution, or any fact about the state. Saves nothing, and leaves the sandbox alone.',
    input: { source: z.string(), state: StateEdit.optional() },
    async run({ source, state }, signal) {
      const { asIf } = await resolveChange(desk, { state }, signal, { refit: false });
      const run = { task: desk.task.id, asIf, source };
      const { steps, output, error } = await finish(desk.api.script.run(run, { signal }));
      if (error) throw new TaskwrightError('refused', `${describeFault(error)}\n${output}`);
      const shown = steps.slice(0, STEPS_SHOWN).map(describeStep);
      return [
        steps.length > 0 ? `It made ${count(steps.length, 'step')}.` : 'It ran, and changed nothing.',
        ...shown,
        `It printed:\n${output || 'nothing'}`,
      ].join('\n');
    },
  });
