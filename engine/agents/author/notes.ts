import type { Measure } from '#shared/author.ts';
import type { Difficulty } from '#shared/task.ts';
import type { TrialOverview } from '#shared/trial.ts';
import { readTemplate } from '../../support/package.ts';
import { fenced } from '../creator/describe.ts';
import { head } from '../messages.ts';
import { courseFor, describeBand, rateOf } from './bands.ts';
import { instructionOf } from './duplicates.ts';
import type { Workshop } from './steps.ts';

// What an expert would have told the agent along with an action.

const TASKS_SHOWN = 30;
const LINE_CHARS = 300;
const FAILURES_SHOWN = 20;

const oneLine = (text: string): string => head(text.replace(/\s+/g, ' '), LINE_CHARS);

export function instructionNote({ commission, ledger, workspace }: Workshop): string {
  const taken = workspace.tasks
    .list()
    .filter((task) => task.state?.name === commission.state.name && instructionOf(task))
    .slice(-TASKS_SHOWN)
    .map((task) => `${task.id}: ${oneLine(instructionOf(task))}`);
  return readTemplate('prompts/author/instruction.md', {
    band: describeBand(commission.target),
    findings: fenced(ledger.findings || 'Nothing.'),
    taken: fenced(taken.join('\n') || 'None.'),
  });
}

export function evolveNote(
  measure: Measure,
  target: Difficulty,
  { trials, rounds, flags }: TrialOverview,
): string {
  const question = rounds.find(({ current }) => current)?.question;
  const failures = trials
    .filter((trial) => trial.question === question && trial.grade?.verdict === 'fail')
    .flatMap(({ grade, ending }) => [
      ...(ending === 'answered' ? [] : [`The solver ended with: ${ending}`]),
      ...(grade?.checks ?? [])
        .filter(({ status }) => status === 'fail')
        .map(({ name, message }) => oneLine(`FAIL ${name}: ${message}`)),
    ]);
  const evidence = [...flags.map(({ message }) => message), ...new Set(failures)].slice(0, FAILURES_SHOWN);
  return readTemplate(`prompts/author/${courseFor(rateOf(measure), target)}.md`, {
    result: `${measure.passed} of ${measure.passed + measure.failed}`,
    band: describeBand(target),
    evidence: fenced(evidence.join('\n') || 'No trial failed.'),
  });
}
