import { type Call, describeFailures } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Requirement } from '#shared/requirement.ts';
import type { FreePart } from '#shared/review.ts';
import { EXPECTED_FILE, REQUIREMENTS_FILE, VERIFIER_FILE } from '#shared/task.ts';
import { environmentOf } from '../../environments/registry.ts';
import { draftPart } from '../../environments/shapes/draft.ts';
import { partOf } from '../../environments/snapshot.ts';
import { draftPlanCheck } from '../../plans/draft.ts';
import { formatRequirements, requirementsOf } from '../../requirements/requirements.ts';
import { type TaskFiles, type TaskFolder, textOf } from '../../workspace/task-folder.ts';
import type { Demonstration } from '../demonstration.ts';
import { draftAnswerCheck } from './answer.ts';
import { type DraftedScript, formatScript, freshScript, readScript } from './drafted-script.ts';
import { type DraftedCheck, type DraftedPart, Expectations } from './expectations.ts';
import { CHECK_PREFIX, Library } from './library.ts';
import { redraft } from './merge.ts';
import { claimName, docstring, indent } from './python.ts';
import { requirementsServed } from './served.ts';

/** The checks that expect what the solution leaves, before they become a script. */
export interface Draft {
  /** Each check's function, by the name that it prints. */
  checks: Map<string, string>;
  /** The text of the side file. */
  side: string;
  /** The text of `requirements.yaml`, which pins the ids that the checks cite. */
  requirements: string;
  library: Library;
  warnings: string[];
  free: FreePart[];
}

/**
 * Writes the verifier and its side file, and keeps what the expert wrote in an earlier draft.
 * `files` stand in for the task's own, so that a change to them can be saved together with its draft.
 */
export async function draftVerifier(
  shown: Demonstration,
  files = shown.task.files,
): Promise<Record<string, string>> {
  return (await draftWithWarnings(shown, files)).files;
}

export async function draftWithWarnings(
  shown: Demonstration,
  files = shown.task.files,
): Promise<{ files: Record<string, string>; warnings: string[]; redrafted: boolean }> {
  const draft = await draftChecks(shown, files);
  const fresh = freshScript({ source: scriptOf(draft), side: draft.side });
  const old = draftedScriptIn(files);
  const { script, overruled } = old ? redraft(old, fresh) : { script: fresh, overruled: [] };
  const { source, side } = formatScript(script);
  return {
    files: { [VERIFIER_FILE]: source, [EXPECTED_FILE]: side, [REQUIREMENTS_FILE]: draft.requirements },
    redrafted: old !== undefined,
    warnings: [
      ...describeFailures(shown.solved.transcript.calls),
      ...draft.warnings,
      ...overruled.map((name) => `Kept your version of ${name}, which may no longer fit the solution.`),
    ],
  };
}

/** A draft alone, with nothing of the task's own verifier. */
export const plainFiles = (draft: Draft): Record<string, string> => ({
  [VERIFIER_FILE]: scriptOf(draft),
  [EXPECTED_FILE]: draft.side,
});

const scriptOf = ({ library, checks }: Draft): string => library.script([...checks.values()]);

/** Undefined unless the script began as a draft. */
export function draftedScriptIn(
  files: TaskFiles,
  script = VERIFIER_FILE,
  side = EXPECTED_FILE,
): DraftedScript | undefined {
  return readScript({ source: textOf(files, script), side: textOf(files, side) }, side);
}

export async function draftChecks(shown: Demonstration, files: TaskFiles): Promise<Draft> {
  const { task, initial, solved } = shown;
  const source = { shown, files };
  const expectations = new Expectations(shown.sandbox.instance.variables);
  const parts: DraftedPart[] = [];
  const environment = environmentOf(initial.env);
  const own = await environment.draftChecks?.(shown, expectations);
  // A state of live servers alone holds nothing to guard.
  const isBare = shown.sandbox.extras.onlyLive;
  for (const [name, part] of Object.entries(own || isBare ? {} : initial.parts)) {
    parts.push(await draftPart(part, partOf(solved.snapshot, name), expectations, source));
  }
  const changes = own ?? parts.flatMap((part) => part.outcomes);
  const outcomes = [
    ...changes,
    ...(draftPlanCheck(shown) ?? draftAnswerCheck(expectations, source, { alone: changes.length === 0 })),
  ];
  if (outcomes.length === 0) throw nothingToCheck(task, solved.transcript.calls, expectations.warnings);

  const requirements = requirementsOf({ files });
  const names = new Set<string>();
  const all = [...outcomes, ...parts.map((part) => part.guard)];
  const served = requirementsServed(all, requirements);
  const checks = all.map((check, at): [string, string] => {
    const name = claimName(check.name, names);
    return [name, define(name, check, served[at] ?? [])];
  });
  return {
    checks: new Map(checks),
    side: expectations.serialise(),
    warnings: expectations.warnings,
    free: parts.flatMap((part) => part.free ?? []),
    requirements: formatRequirements(requirements, { files }),
    library: new Library(environment),
  };
}

function define(name: string, { summary, body }: DraftedCheck, served: Requirement[]): string {
  const citation = served.length > 0 ? ` [${served.map(({ id }) => id).join(', ')}]` : '';
  const statements = [docstring(summary + citation), ...body].map(indent);
  return [`def ${CHECK_PREFIX}${name}() -> None:`, ...statements].join('\n');
}

function nothingToCheck({ id }: TaskFolder, calls: readonly Call[], [warning]: string[]): TaskwrightError {
  const index = calls.findIndex(({ result }) => result.failed);
  const failed = calls[index];
  const wayOut = failed
    ? `Mend step ${index + 1}, ${failed.tool}, which failed: ${failed.result.text}`
    : (warning ?? 'Record calls that change the state, or end the solution with an answer.');
  return new TaskwrightError(
    'bad-input',
    `The solution of "${id}" changes nothing and gives no answer, so there is nothing to check. ${wayOut}`,
  );
}
