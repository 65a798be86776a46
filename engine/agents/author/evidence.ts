import type { TrialOverview } from '#shared/trial.ts';
import { head } from '../messages.ts';

const LINE_CHARS = 300;
const LINES_SHOWN = 20;

export const oneLine = (text: string): string => head(text.replace(/\s+/g, ' '), LINE_CHARS);

/** What the trials of the task, as it is now asked, show of where solvers go wrong. */
export function evidenceOf({ trials, rounds, flags }: TrialOverview): string {
  const question = rounds.find(({ current }) => current)?.question;
  const failed = trials.filter((trial) => trial.question === question && trial.grade?.verdict === 'fail');
  const faults = failed.flatMap(({ grade, ending }) => [
    ...(ending === 'answered' ? [] : [`The solver ended with: ${ending}`]),
    ...(grade?.checks ?? [])
      .filter(({ status }) => status === 'fail')
      .map(({ name, message }) => oneLine(`FAIL ${name}: ${message}`)),
  ]);
  const lines = [...flags.map(({ message }) => message), ...new Set(faults)].slice(0, LINES_SHOWN);
  return lines.join('\n') || (failed.length > 0 ? 'The verifier named no failed check.' : 'No trial failed.');
}
