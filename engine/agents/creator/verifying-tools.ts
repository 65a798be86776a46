import { z } from 'zod';
import { isCallStep, type Step } from '#shared/calls.ts';
import { describeError } from '#shared/errors.ts';
import { finish } from '#shared/job.ts';
import { INSTRUCTION_FILE, isPrivateFile, VERIFIER_FILE } from '#shared/task.ts';
import { readTemplate } from '../../support/package.ts';
import { conform } from '../../support/yaml.ts';
import { defineTool } from '../tool.ts';
import { Calls, Change, resolveChange } from './changes.ts';
import { describeFaults, describeRun, fenced } from './describe.ts';
import type { ToolAt } from './desk.ts';

const MOST_PROBES = 8;

/** The whole change is spelled out once, in `propose`, since every request carries every schema. */
const Tried = z
  .record(z.string(), z.unknown())
  .default({})
  .describe(
    'Any of state, instruction, solution, verifier and remove_examples, exactly as propose takes them.',
  );

function changeIn(tried: Record<string, unknown>): Change {
  const given = Object.entries(tried).filter(([, value]) => value !== null);
  return conform(Object.fromEntries(given), 'Bad change', Change.strict());
}

/** The solution's calls, more calls, and then its answer. */
export const afterSolution = (solution: Step[], calls: Step[]): Step[] => [
  ...solution.filter(isCallStep),
  ...calls,
  ...solution.filter((step) => !isCallStep(step)),
];

export const draftVerifier: ToolAt = (desk) =>
  defineTool({
    name: 'draft_verifier',
    description:
      "Shows the verifier that would be drafted from the solution's diff: what must change, and that nothing else did. It is long. You need it only to write `edits` on a draft.",
    input: { change: Tried },
    async run(input, signal) {
      const change = changeIn(input.change);
      const verifier = { ...change.verifier, from_draft: true };
      const { asIf, notes } = await resolveChange(desk, { ...change, verifier }, signal);
      const shown = Object.entries(asIf.files)
        .filter(([name]) => name !== INSTRUCTION_FILE && !isPrivateFile(name))
        .sort(([a], [b]) => Number(b === VERIFIER_FILE) - Number(a === VERIFIER_FILE))
        .map(([name, text]) => `${name}:\n${fenced(text ?? '')}`);
      return [...notes, ...shown].join('\n\n');
    },
  });

export const tryVerifier: ToolAt = (desk) =>
  defineTool({
    name: 'try_verifier',
    description:
      'Runs the verifier on the untouched state, which must fail, on the solved state, which must pass, and on your probes. Shows each check. Saves nothing.',
    input: {
      change: Tried,
      probes: z
        .array(z.strictObject({ name: z.string(), calls: Calls.default([]), answer: z.string().nullish() }))
        .max(MOST_PROBES)
        .default([])
        .describe(
          'More end states, wrong or valid. Each is the solution, then these calls, and perhaps another answer.',
        ),
    },
    async run({ change, probes }, signal) {
      const { asIf, steps, notes } = await resolveChange(desk, changeIn(change), signal);
      const attempts = [
        { name: 'Untouched state', steps: [] },
        ...(steps ? [{ name: 'Solved state', steps }] : []),
        ...probes.map(({ name, calls, answer }) => ({
          name: `Probe: ${name}`,
          steps: [...afterSolution(steps ?? [], calls), ...(answer ? [{ answer }] : [])],
        })),
      ];
      const run = { task: desk.task.id, asIf, attempts: attempts.map((attempt) => attempt.steps) };
      const { results } = await finish(desk.api.verifier.run(run, { signal }));
      return [
        ...results.map((result, index) => `${attempts[index]?.name}\n${describeRun(result)}`),
        ...(steps ? [] : ['The task has no solution, so no solved state was tried.']),
        ...notes,
      ].join('\n\n');
    },
  });

export const validate: ToolAt = (desk) =>
  defineTool({
    name: 'validate',
    description:
      'Runs every gate on the task, or on the task as a change would leave it, and lists each fault with an end state that shows it. Proposes nothing. propose validates too, so there is no need to call this first.',
    input: { change: Tried },
    async run(input, signal) {
      const { api, task } = desk;
      const change = changeIn(input.change);
      if (Object.keys(change).length === 0) {
        const { tasks } = await finish(api.validation.run({ tasks: [task.id] }, { signal }), desk.onProgress);
        return tasks.map(describeFaults).join();
      }
      const { asIf, notes } = await resolveChange(desk, change, signal);
      const report = await finish(api.validation.try({ task: task.id, asIf }, { signal }), desk.onProgress);
      return [describeFaults(report), ...notes].join('\n');
    },
  });

export const checkInstruction: ToolAt = (desk) =>
  defineTool({
    name: 'check_instruction',
    description:
      "Has a second reader list what is ambiguous. It gets only the instruction and read-only tools on a fresh sandbox: never the verifier, the solution or this chat. Needs a model in Taskwright's settings.",
    input: { change: Tried },
    async run(input, signal) {
      const { api, task } = desk;
      const { state, instruction } = changeIn(input.change);
      const { asIf } = await resolveChange(desk, { state, instruction }, signal, { refit: false });
      try {
        const { model, findings } = await finish(
          api.agent.checkInstruction({ task: task.id, asIf }, { signal }),
        );
        return `The reader, ${model}, found:\n${fenced(findings)}`;
      } catch (error) {
        const { code, message } = describeError(error);
        if (code !== 'missing') throw error;
        const brief = fenced(readTemplate('prompts/reader.md'));
        return readTemplate('prompts/no-reader.md', { cause: message, task: task.id, brief });
      }
    },
  });
