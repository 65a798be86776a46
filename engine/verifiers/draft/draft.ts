import type { Actor } from '#shared/actor.ts';
import type { Call } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import { environmentOf } from '../../environments/registry.ts';
import { partOf, type Snapshot } from '../../environments/snapshot.ts';
import { expandReferences } from '../../sandboxes/references.ts';
import { Sandbox } from '../../sandboxes/sandbox.ts';
import type { Job } from '../../support/job.ts';
import type { Scratch } from '../../workspace/scratch.ts';
import { solutionOf, type TaskFolder } from '../../workspace/task-folder.ts';
import { draftAnswerCheck } from './answer.ts';
import { type DraftedCheck, EXPECTED_FILE, Expectations } from './expectations.ts';
import { CHECK_PREFIX, Library } from './library.ts';
import { claimName, docstring, indent } from './python.ts';

/** Replays the solution, and writes the verifier and side file that expect what it leaves. */
export async function draftVerifier(
  task: TaskFolder,
  initial: Snapshot,
  { scratch, actor, job }: { scratch: Scratch; actor: Actor; job: Job },
): Promise<Record<string, string>> {
  const steps = solutionOf(task);
  await using sandbox = await Sandbox.start(initial, scratch, job);
  const calls = await sandbox.replay(steps, actor, job);
  job.report({ message: 'Drafting checks' });

  const { variables } = sandbox.instance;
  const expectations = new Expectations(variables);
  const solved = await sandbox.snapshot();
  const parts = Object.entries(initial.parts).map(([name, part]) =>
    part.draftChecks(partOf(solved, name), expectations),
  );
  const outcomes = parts.flatMap((part) => part.outcomes);
  const answer = sandbox.transcript.answer?.trim();
  if (answer) outcomes.push(draftAnswerCheck(expandReferences(answer, variables), expectations));
  if (outcomes.length === 0) throw nothingToCheck(task, calls);

  const names = new Set<string>();
  const functions = [...outcomes, ...parts.map((part) => part.guard)].map((check) => define(check, names));
  return {
    [VERIFIER_FILE]: new Library(environmentOf(initial.env).verifierTemplates).script(functions),
    [EXPECTED_FILE]: expectations.serialise(),
  };
}

function define({ name, summary, body }: DraftedCheck, taken: Set<string>): string {
  const statements = [docstring(summary), ...body].map(indent);
  return [`def ${CHECK_PREFIX}${claimName(name, taken)}() -> None:`, ...statements].join('\n');
}

function nothingToCheck({ id }: TaskFolder, calls: Call[]): TaskwrightError {
  const index = calls.findIndex(({ result }) => result.failed);
  const failed = calls[index];
  const wayOut = failed
    ? `Mend step ${index + 1}, ${failed.tool}, which failed: ${failed.result.text}`
    : 'Record calls that change the state, or end the solution with an answer.';
  return new TaskwrightError(
    'bad-input',
    `The solution of "${id}" changes nothing and gives no answer, so there is nothing to check. ${wayOut}`,
  );
}
