import { z } from 'zod';
import { isCallStep, type Step, stepsOf } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { finish } from '#shared/job.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import { describeFault } from './describe.ts';
import { type Desk, sandboxOf } from './desk.ts';

// An agent tries a change and proposes it in the same words, and never has to retype a long file.

export const SolutionChange = z.strictObject({
  from: z
    .enum(['sandbox', 'script'])
    .describe(
      '"sandbox": every call that changed the sandbox since its last reset. "script": the calls that `script` makes.',
    ),
  script: z.string().nullish().describe('Python source, as for run_script.'),
  answer: z.string().nullish().describe("The solver's final reply, if the instruction asks for one."),
});

export const VerifierChange = z.strictObject({
  from_draft: z.boolean().nullish().describe("Start from draft_verifier's files, and not from the task's."),
  source: z.string().nullish().describe(`The whole of ${VERIFIER_FILE}.`),
  edits: z
    .array(z.strictObject({ old: z.string().min(1), new: z.string() }))
    .nullish()
    .describe(`Replacements in ${VERIFIER_FILE}. Each \`old\` must occur exactly once.`),
  side_files: z
    .array(z.strictObject({ name: z.string(), text: z.string() }))
    .nullish()
    .describe(`Files that ${VERIFIER_FILE} reads from its own folder.`),
});

const refuse = (message: string): Error => new TaskwrightError('bad-input', message);

export async function solutionSteps(
  desk: Desk,
  { from, script, answer }: z.infer<typeof SolutionChange>,
  signal: AbortSignal,
): Promise<Step[]> {
  const made =
    from === 'script'
      ? await scriptedSteps(desk, script, signal)
      : stepsOf(await desk.api.sandbox.calls(sandboxOf(desk)));
  const steps = answer ? [...made.filter(isCallStep), { answer }] : made;
  if (steps.length === 0)
    throw refuse(`The ${from} has made no change and gives no answer. Solve the task first.`);
  return steps;
}

async function scriptedSteps(
  { api, task }: Desk,
  source: string | null | undefined,
  signal: AbortSignal,
): Promise<Step[]> {
  if (!source) throw refuse('A solution from a script needs `script`.');
  const { steps, error } = await finish(api.script.run({ task: task.id, source }, { signal }));
  if (error) throw refuse(`The script failed. ${describeFault(error)}`);
  return steps;
}

/** The verifier's files that the change gives new text. */
export async function verifierFiles(
  { api, task }: Desk,
  change: z.infer<typeof VerifierChange>,
  signal: AbortSignal,
): Promise<Record<string, string>> {
  const files = change.from_draft
    ? (await finish(api.verifier.draft({ task: task.id }, { signal }))).files
    : {};
  for (const { name, text } of change.side_files ?? []) files[name] = text;
  if (change.source) files[VERIFIER_FILE] = change.source;
  for (const [index, edit] of (change.edits ?? []).entries()) {
    const parts = (files[VERIFIER_FILE] ?? task.files[VERIFIER_FILE]?.text ?? '').split(edit.old);
    if (parts.length !== 2) {
      throw refuse(
        `Edit ${index + 1}: \`old\` occurs ${parts.length - 1} times in ${VERIFIER_FILE}, and must occur once.`,
      );
    }
    files[VERIFIER_FILE] = parts.join(edit.new);
  }
  return files;
}
