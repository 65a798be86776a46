import { z } from 'zod';
import { CallStep, isCallStep, type Step, stepsOf } from '#shared/calls.ts';
import type { InlineDiff } from '#shared/diff.ts';
import { badInput } from '#shared/errors.ts';
import { finish } from '#shared/job.ts';
import type { Overlay } from '#shared/overlay.ts';
import { INSTRUCTION_FILE, SCRIPT_FILE, SOLUTION_FILE } from '#shared/task.ts';
import { formatCalls } from '../../workspace/call-files.ts';
import { isExampleFile } from '../../workspace/examples.ts';
import { describeFault } from './describe.ts';
import { type Desk, sandboxOf } from './desk.ts';
import { applyEdits, Edits } from './edits.ts';
import { VerifierChange, verifierFiles } from './verifier-change.ts';

// An agent tries a change and proposes it in the same words, and never has to retype a long file.

export const Calls = z.array(CallStep.omit({ purpose: true }));

const Source = z.strictObject({
  from: z
    .enum(['script', 'calls', 'sandbox'])
    .describe('"sandbox" takes every call that changed the sandbox since its last reset.'),
  script: z.string().nullish().describe('Python source, as for run_script.'),
  calls: Calls.nullish(),
});

export const StateEdit = Source.describe(
  'Changes the initial state first: what these calls leave is what a solver starts from.',
);

const SolutionChange = Source.extend({
  edits: Edits.nullish(),
  answer: z.string().nullish().describe("The solver's final reply, if the instruction asks for one."),
}).describe(`From "script" with no \`script\`, the task's ${SCRIPT_FILE} is run again, after any \`edits\`.`);

/** A change to any parts of a task. Each is worked out on the ones before it. */
export const Change = z.object({
  state: StateEdit.optional(),
  instruction: z.string().optional().describe('The whole instruction, in Markdown.'),
  solution: SolutionChange.optional(),
  verifier: VerifierChange.optional(),
  remove_examples: z.array(z.string()).optional().describe('Files in examples/ whose label no longer holds.'),
});
export type Change = z.infer<typeof Change>;

export interface Resolved {
  asIf: Overlay & { files: Record<string, string | null> };
  /** The solution as it would be. */
  steps?: Step[];
  /** What the solution's script printed. */
  printed?: string;
  /** What went with the change, unasked. */
  notes: string[];
}

/** Runs the scripts and drafts that a change names. Saves nothing. */
export async function resolveChange(
  desk: Desk,
  { state, instruction, solution, verifier, remove_examples: removed = [] }: Change,
  signal: AbortSignal,
  { refit = true } = {},
): Promise<Resolved> {
  const { api, task } = desk;
  if (state && solution?.from === 'sandbox')
    throw badInput(
      'The sandbox holds the old state. With `state`, give the solution as a script or as calls.',
    );
  const asIf: Resolved['asIf'] = { files: {}, state: state && (await stateDiff(desk, state, signal)) };
  const resolved: Resolved = { asIf, steps: task.solution, notes: [] };
  const take = ({ files, notes }: Pick<Resolved, 'notes'> & Pick<Resolved['asIf'], 'files'>): void => {
    Object.assign(asIf.files, files);
    resolved.notes.push(...notes);
  };

  if (instruction) asIf.files[INSTRUCTION_FILE] = `${instruction.trimEnd()}\n`;
  for (const name of removed) {
    if (!isExampleFile(name) || !task.files[name]) {
      const names = Object.keys(task.files).filter(isExampleFile).join(', ') || 'none';
      throw badInput(`The task has no example "${name}". It has: ${names}.`);
    }
    asIf.files[name] = null;
  }
  if (solution) {
    const { from, edits, answer } = solution;
    const written = solution.script ?? task.files[SCRIPT_FILE]?.text;
    const script = from === 'script' && written ? applyEdits(written, edits, SCRIPT_FILE) : null;
    const { steps: made, output } = await stepsFrom(desk, 'solution', { ...solution, script }, asIf, signal);
    resolved.printed = output;
    resolved.steps = answer ? [...made.filter(isCallStep), { answer }] : made;
    if (resolved.steps.length === 0)
      throw badInput(`The ${from} made no change and gave no answer. Solve the task first.`);
    // A script that did not make these calls would mislead, so it goes.
    Object.assign(asIf.files, { [SCRIPT_FILE]: script, [SOLUTION_FILE]: formatCalls(resolved.steps) });
  }
  if (refit && (solution || state))
    take(await finish(api.proposal.refit({ task: task.id, asIf }, { signal })));
  if (verifier) take(await verifierFiles(desk, verifier, asIf, signal));
  return resolved;
}

async function stateDiff(
  desk: Desk,
  source: z.infer<typeof Source>,
  signal: AbortSignal,
): Promise<InlineDiff> {
  const { steps } = await stepsFrom(desk, 'state', source, {}, signal);
  const diff = await finish(desk.api.sandbox.effect({ task: desk.task.id, steps }, { signal }));
  if (Object.keys(diff).length > 0) return diff;
  throw badInput('`state` changes nothing. Make its changes with calls, or leave it out.');
}

async function stepsFrom(
  desk: Desk,
  part: 'state' | 'solution',
  { from, script, calls }: z.infer<typeof Source>,
  asIf: Overlay,
  signal: AbortSignal,
): Promise<{ steps: Step[]; output?: string }> {
  const { api, task } = desk;
  if (from === 'sandbox') return { steps: stepsOf(await api.sandbox.calls(sandboxOf(desk))) };
  if (from === 'calls') return { steps: calls ?? [] };
  if (!script) throw badInput(`A ${part} from a script needs \`script\`.`);
  const { steps, output, error } = await finish(
    api.script.run({ task: task.id, asIf, source: script }, { signal }),
  );
  if (error) throw badInput(`The script failed, for the ${part}. ${describeFault(error)}\n${output}`.trim());
  return { steps, output };
}
