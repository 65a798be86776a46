import type { Call } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import { environmentOf } from '../../environments/registry.ts';
import { partOf } from '../../environments/snapshot.ts';
import { expandReferences } from '../../sandboxes/references.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import type { Demonstration } from '../demonstration.ts';
import { draftAnswerCheck } from './answer.ts';
import { type DraftedCheck, EXPECTED_FILE, Expectations } from './expectations.ts';
import { CHECK_PREFIX, Library } from './library.ts';
import { claimName, docstring, indent } from './python.ts';

/**
 * Writes the verifier and side file that expect what the solution leaves.
 * `files` stand in for the task's own, so that a change to them can be saved together with its draft.
 */
export function draftVerifier(shown: Demonstration, files = shown.task.files): Record<string, string> {
  const { task, initial, solved } = shown;
  const { variables } = shown.sandbox.instance;
  const expectations = new Expectations(variables);
  const parts = Object.entries(initial.parts).map(([name, part]) =>
    part.draftChecks(partOf(solved.snapshot, name), expectations, { shown, files }),
  );
  const outcomes = parts.flatMap((part) => part.outcomes);
  const answer = solved.transcript.answer?.trim();
  if (answer) outcomes.push(draftAnswerCheck(expandReferences(answer, variables), expectations));
  if (outcomes.length === 0) throw nothingToCheck(task, solved.transcript.calls);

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

function nothingToCheck({ id }: TaskFolder, calls: readonly Call[]): TaskwrightError {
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
