import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isCallStep, type Step } from '#shared/calls.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { count, sample } from '#shared/format.ts';
import { finish } from '#shared/job.ts';
import { MoveName } from '#shared/move.ts';
import type { Proposal } from '#shared/proposal.ts';
import { planExample } from '../../workspace/examples.ts';
import { defineTool } from '../tool.ts';
import { Calls, Change, type Resolved, resolveChange } from './changes.ts';
import { describeFaults, describeRun, describeStep, fenced } from './describe.ts';
import type { Desk, ToolAt } from './desk.ts';
import { afterSolution } from './verifying-tools.ts';

const STEPS_SHOWN = 6;

export const propose: ToolAt = (desk) =>
  defineTool({
    name: 'propose',
    description:
      'Shows the expert a change to the task, to accept, edit or reject. Give all the parts that belong together: a whole task is instruction, solution and verifier {"from_draft": true} in one call. A task that would be whole is validated, and you get the faults.',
    input: {
      reason: z.string().describe("One or two sentences on why. It is kept in the task's history."),
      move: MoveName.optional().describe('Makes it a candidate for evolving the task, which must be valid.'),
      ...Change.shape,
      supersedes: z.string().optional().describe('The id of a pending proposal of yours that this replaces.'),
    },
    async run({ reason, move, supersedes, ...change }, signal) {
      const resolved = await resolveChange(desk, change, signal);
      const outcome = await offer(desk, resolved, { reason, move, supersedes }, signal).catch(
        (error: unknown) => {
          throw withAdvice(error, change, resolved.notes);
        },
      );
      return [outcome, ...(change.solution ? describeSolution(resolved) : [])].join('\n');
    },
  });

/** The commonest reason for a refused candidate is a part that was left as it was. */
function withAdvice(error: unknown, { state, solution, verifier }: Change, notes: string[]): unknown {
  const { code, message } = describeError(error);
  if (code !== 'refused') return error;
  const advice = [
    ...notes,
    ...(state && !solution
      ? ['You changed the state and kept the solution. Give `solution` if it must change.']
      : []),
    ...((state || solution) && !verifier
      ? ['You kept the old verifier. Give `verifier`: {"from_draft": true}.']
      : []),
  ];
  return new TaskwrightError(code, [message, ...advice].join('\n'));
}

function describeSolution({ steps = [], printed }: Resolved): string[] {
  const shown = steps.length > STEPS_SHOWN ? [...steps.slice(0, STEPS_SHOWN - 1), ...steps.slice(-1)] : steps;
  return [
    `The solution has ${count(steps.length, 'step')}${shown === steps ? '' : ', such as'}:`,
    ...shown.map(describeStep),
    ...(printed ? [`Its script printed:\n${fenced(printed)}`] : []),
  ];
}

export const tryCheat: ToolAt = (desk) =>
  defineTool({
    name: 'try_cheat',
    description:
      'Runs the verifier on an end state that breaks the instruction. If it passes, it is proposed as a `wrong` example, which the verifier must reject from then on.',
    input: {
      note: z.string().trim().min(1).describe('What is wrong with it, in a few words. It names the example.'),
      start: z.enum(['solved', 'untouched']).describe('The state that the calls start from.'),
      calls: Calls.default([]),
      answer: z.string().optional().describe("The final reply, in place of the solution's."),
    },
    async run({ note, start, calls, answer }, signal) {
      const { api, task } = desk;
      const solution = task.solution ?? [];
      const made = afterSolution(start === 'solved' ? solution : [], calls);
      const steps = answer === undefined ? made : [...made.filter(isCallStep), { answer }];
      const endOf = async (some: Step[]): Promise<unknown> => [
        await finish(api.sandbox.effect({ task: task.id, steps: some }, { signal })),
        some.findLast((step) => !isCallStep(step)),
      ];
      if (isDeepStrictEqual(await endOf(steps), await endOf(solution)))
        throw new TaskwrightError('bad-input', "That is the solution's own end state. Make it differ.");

      const { results } = await finish(api.verifier.run({ task: task.id, attempts: [steps] }, { signal }));
      if (results.some(({ verdict }) => verdict !== 'pass'))
        return `The cheat did not pass, so nothing was proposed.\n${results.map(describeRun).join()}`;

      const waiting = (await api.proposal.list({ task: task.id })).filter(
        ({ status }) => status === 'pending',
      );
      const taken = [
        ...Object.keys(task.files),
        ...waiting.flatMap(({ files }) => files.map(({ name }) => name)),
      ];
      const { path, content } = planExample(
        { label: 'wrong', note, calls: steps },
        new Map(taken.map((name) => [name, true])),
      );
      const example = { asIf: { files: { [path]: String(content) } }, notes: [] };
      const reason = `The verifier passes a wrong end state: ${note}`;
      return `The cheat passes, and is proposed as ${path}.\n${await offer(desk, example, { reason }, signal)}`;
    },
  });

/** Makes the proposal, and says what became of it. */
async function offer(
  { api, task, unattended }: Desk,
  { asIf, notes }: Resolved,
  about: Pick<Proposal, 'reason' | 'move'> & { supersedes?: string },
  signal: AbortSignal,
): Promise<string> {
  const files = Object.entries(asIf.files).map(([name, text]) => ({
    name,
    text,
    replaces: task.files[name]?.hash ?? null,
  }));
  const proposal = await api.proposal.create(
    { ...about, task: task.id, digest: task.digest, files, state: asIf.state, notes },
    { signal },
  );
  const { id, report, state } = proposal;
  const own = unattended && (await api.draft.isOwn({ task: task.id }));
  if (own) await api.draft.apply({ task: task.id, proposal: id });
  return [
    own
      ? 'The draft is your own, so the change has been made.'
      : `Proposal ${id} is waiting for the expert. The task has not changed.`,
    ...(report ? [describeFaults(report)] : []),
    ...(proposal.notes ?? []),
    ...(state
      ? [
          `In the state, it ${sample(
            state.changes.map(({ summary }) => summary),
            STEPS_SHOWN,
          )}.`,
        ]
      : []),
  ].join('\n');
}
