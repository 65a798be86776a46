import { isDeepStrictEqual } from 'node:util';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { Overlay } from '#shared/overlay.ts';
import type { Report } from '#shared/report.ts';
import { INSTRUCTION_FILE, SOLUTION_FILE, VERIFIER_FILE, WAIVERS_FILE } from '#shared/task.ts';
import { toYaml } from '../support/yaml.ts';
import { type TryContext, validateAsIf } from '../validation/validate.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import { parseWaivers } from '../workspace/waivers.ts';
import { describeFaults } from './creator/describe.ts';

// What the engine finds out for itself about a proposal, whatever its author says.

/** Only a person dismisses a fault. An agent may take waivers out, and nothing else. */
export function refuseNewWaivers(task: TaskFolder, files: { name: string; text: string | null }[]): void {
  // Where names ignore case, another spelling is the same file.
  const proposed = files
    .filter(({ name }) => name.toLowerCase() === WAIVERS_FILE)
    .flatMap(({ text }) => parseWaivers(text ?? undefined));
  if (proposed.every((waiver) => task.waivers.some((kept) => isDeepStrictEqual(kept, waiver)))) return;
  throw new TaskwrightError(
    'forbidden',
    'An agent may not add or change a waiver. Mend the fault, or tell the expert why it does not matter.',
  );
}

/** The report on a task that would be whole. There is none where Python may not run. */
export async function reportOn(
  task: TaskFolder,
  asIf: Overlay,
  context: TryContext,
): Promise<Report | undefined> {
  const has = (name: string): boolean =>
    Boolean(asIf.files && name in asIf.files ? asIf.files[name] : task.files.get(name)?.length);
  if (!task.state || ![INSTRUCTION_FILE, SOLUTION_FILE, VERIFIER_FILE].every(has)) return undefined;
  try {
    return await validateAsIf(task, asIf, context);
  } catch (error) {
    if (['missing', 'forbidden', 'untrusted'].includes(describeError(error).code)) return undefined;
    throw error;
  }
}

/** A candidate's report, and its waivers without those that would dismiss nothing, if it has such. */
export async function proveCandidate(
  task: TaskFolder,
  asIf: Overlay,
  context: TryContext,
): Promise<{ report: Report; waivers?: { text: string | null; notes: string[] } }> {
  const report = await validateAsIf(task, asIf, context);
  if (!report.valid) {
    throw new TaskwrightError(
      'refused',
      `The candidate is not valid, so it was not proposed. Mend these faults, and propose it again.\n${describeFaults(report)}`,
    );
  }
  if (asIf.files && WAIVERS_FILE in asIf.files) return { report };
  const used = report.gates.flatMap(({ faults }) => faults.flatMap(({ waiver }) => waiver ?? []));
  const kept = task.waivers.filter((waiver) => used.some((other) => isDeepStrictEqual(other, waiver)));
  if (kept.length === task.waivers.length) return { report };

  const text = kept.length > 0 ? toYaml(kept) : null;
  const notes = task.waivers
    .filter((waiver) => !kept.includes(waiver))
    .map(({ cause, place }) => `Removes the waiver of ${cause} at ${place}, which no longer occurs.`);
  // Waivers are in the digest, so the first report is about another task.
  const files = { ...asIf.files, [WAIVERS_FILE]: text };
  return { ...(await proveCandidate(task, { ...asIf, files }, context)), waivers: { text, notes } };
}
