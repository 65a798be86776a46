import type { Measure } from '#shared/author.ts';
import type { Difficulty } from '#shared/task.ts';
import type { TrialOverview } from '#shared/trial.ts';
import { readTemplate } from '../../support/package.ts';
import { instructionOf } from '../../trials/question.ts';
import { fenced } from '../creator/describe.ts';
import { courseFor, describeBand, rateOf } from './bands.ts';
import { evidenceOf, oneLine } from './evidence.ts';
import type { Workshop } from './steps.ts';

// What an expert would have told the agent along with an action.

const TASKS_SHOWN = 30;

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

export function evolveNote(measure: Measure, target: Difficulty, trials: TrialOverview): string {
  return readTemplate(`prompts/author/${courseFor(rateOf(measure), target)}.md`, {
    result: `${measure.passed} of ${measure.passed + measure.failed}`,
    band: describeBand(target),
    evidence: fenced(evidenceOf(trials)),
  });
}
