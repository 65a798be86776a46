import { z } from 'zod';
import { CallStep, isCallStep } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { finish } from '#shared/job.ts';
import { INSTRUCTION_FILE, SCRIPT_FILE, SOLUTION_FILE, VERIFIER_FILE } from '#shared/task.ts';
import { formatCalls } from '../../workspace/call-files.ts';
import { type AgentTool, defineTool } from '../tool.ts';
import { SolutionChange, solutionSteps, VerifierChange, verifierFiles } from './changes.ts';
import { describeDiff, describeFault, describeRun, describeStep, fenced } from './describe.ts';
import { type Desk, sandboxOf } from './desk.ts';
import { exploreTools } from './explore-tools.ts';

const MOST_MATCHES = 100;
const MOST_PROBES = 8;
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
    propose,
  ];
  return [...tools.map((tool) => tool(desk)), ...exploreTools(desk)];
}

type ToolAt = (desk: Desk) => AgentTool;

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
      "Puts the sandbox back to the initial state, and forgets its recorded calls, the expert's too.",
    input: {},
    async run() {
      await desk.api.sandbox.reset(sandboxOf(desk));
      return 'The sandbox is back at the initial state.';
    },
  });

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

const runScript: ToolAt = ({ api, task }) =>
  defineTool({
    name: 'run_script',
    description:
      'Runs Python on a fresh copy of the initial state, and returns what it printed and the calls that it made. For working out a solution, or any fact about the state. Saves nothing, and leaves the sandbox alone.',
    input: { source: z.string() },
    async run({ source }, signal) {
      const { steps, output, error } = await finish(api.script.run({ task: task.id, source }, { signal }));
      if (error) throw new TaskwrightError('refused', `${describeFault(error)}\n${output}`);
      const shown = steps.slice(0, STEPS_SHOWN).map(describeStep);
      return [
        `It made ${count(steps.length, 'step')}.`,
        ...shown,
        `It printed:\n${output || 'nothing'}`,
      ].join('\n');
    },
  });

const draftVerifier: ToolAt = ({ api, task }) =>
  defineTool({
    name: 'draft_verifier',
    description:
      "Drafts a verifier from the diff of the task's saved solution: what must change, and that nothing else did. Saves nothing. Build on it with `from_draft`.",
    input: {},
    async run(_, signal) {
      const { files } = await finish(api.verifier.draft({ task: task.id }, { signal }));
      return Object.entries(files)
        .sort(([a], [b]) => Number(b === VERIFIER_FILE) - Number(a === VERIFIER_FILE))
        .map(([name, text]) => `${name}:\n${fenced(text)}`)
        .join('\n\n');
    },
  });

const tryVerifier: ToolAt = (desk) =>
  defineTool({
    name: 'try_verifier',
    description:
      "Runs a verifier on the untouched state, which must fail, and on the solved state, which must pass. The verifier and the solution are the task's unless you give others. Saves nothing.",
    input: {
      verifier: VerifierChange.optional(),
      solution: SolutionChange.optional(),
      probes: z
        .array(z.strictObject({ name: z.string(), calls: z.array(CallStep.omit({ purpose: true })) }))
        .max(MOST_PROBES)
        .default([])
        .describe(
          'More end states to judge, wrong or valid. Each is the solution followed by these sandbox calls.',
        ),
    },
    async run({ verifier = {}, solution, probes }, signal) {
      const { api, task } = desk;
      const steps = solution ? await solutionSteps(desk, solution, signal) : task.solution;
      const [calls, answer] = [
        steps?.filter(isCallStep) ?? [],
        steps?.filter((step) => !isCallStep(step)) ?? [],
      ];
      const attempts = [
        { name: 'Untouched state', steps: [] },
        ...(steps ? [{ name: 'Solved state', steps }] : []),
        ...probes.map((probe) => ({
          name: `Probe: ${probe.name}`,
          steps: [...calls, ...probe.calls, ...answer],
        })),
      ];
      const files = await verifierFiles(desk, verifier, signal);
      const { results } = await finish(
        api.verifier.run(
          { task: task.id, files, attempts: attempts.map((attempt) => attempt.steps) },
          { signal },
        ),
      );
      const runs = results.map((run, index) => `${attempts[index]?.name}\n${describeRun(run)}`);
      return [...runs, ...(steps ? [] : ['The task has no solution, so no solved state was tried.'])].join(
        '\n\n',
      );
    },
  });

const propose: ToolAt = (desk) =>
  defineTool({
    name: 'propose',
    description:
      'Shows the expert a change to the task as a diff, to accept, edit or reject. Give the parts that belong together in one call. The task stays as it is until the expert accepts.',
    input: {
      reason: z.string().describe("One or two sentences on why. It is kept in the task's history."),
      instruction: z.string().optional().describe('The whole instruction, in Markdown.'),
      solution: SolutionChange.optional(),
      verifier: VerifierChange.optional(),
    },
    async run({ reason, instruction, solution, verifier }, signal) {
      const { api, task } = desk;
      const texts: Record<string, string | null> = {
        ...(instruction && { [INSTRUCTION_FILE]: `${instruction.trimEnd()}\n` }),
        ...(solution && {
          // A script that did not make these calls would mislead, so it goes.
          [SCRIPT_FILE]: solution.from === 'script' ? (solution.script ?? null) : null,
          [SOLUTION_FILE]: formatCalls(await solutionSteps(desk, solution, signal)),
        }),
        ...(verifier && (await verifierFiles(desk, verifier, signal))),
      };
      const files = Object.entries(texts).map(([name, text]) => ({
        name,
        text,
        replaces: task.files[name]?.hash ?? null,
      }));
      const { id } = await api.proposal.create({ task: task.id, digest: task.digest, reason, files });
      if (desk.unattended && (await api.draft.isOwn({ task: task.id }))) {
        await api.draft.apply({ task: task.id, proposal: id });
        return 'The draft is your own, so the change has been made.';
      }
      return `Proposal ${id} is waiting for the expert. The task has not changed.`;
    },
  });
