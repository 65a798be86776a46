import type { Demonstration } from '../../../../../../verifiers/demonstration.ts';
import type { Openness } from '../openness.ts';
import { attempt, Trials } from '../trial.ts';
import { proposeForPolicies } from './policies.ts';
import { mostTelling } from './probes.ts';
import { proposeForRoutines } from './routines.ts';
import { type Proposal, Survey } from './survey.ts';
import { proposeForTriggers } from './triggers.ts';
import { proposeForViews } from './views.ts';

const FEWEST_PROBES = 6;
const ROWS_SCANNED_IN_A_VERDICT = 2_000_000;
const PROPOSERS = [proposeForPolicies, proposeForTriggers, proposeForRoutines, proposeForViews];

/** Statements that show what the solution's policies, triggers, routines and views do. They follow from rules. */
export async function propose(shown: Demonstration, openness: Openness): Promise<Proposal[]> {
  if (!openness.changesBehaviour) return [];
  const { sandbox, solved, context } = shown;
  context.job.report({ message: 'Proposing behaviour checks' });
  return Trials.on({ sandbox, end: solved }, context.job.signal, async (trials) => {
    const survey = await Survey.of(trials, openness);
    const proposals: Proposal[] = [];
    for (const proposer of PROPOSERS) {
      // A table that cannot be read ends the proposals of one kind, and not the draft.
      await attempt(async () => {
        for await (const { probes, ...about } of proposer(survey)) {
          const heaviest = Math.max(1, ...probes.map(({ outcome }) => survey.rowsScannedFor(outcome)));
          const most = Math.max(FEWEST_PROBES, Math.floor(ROWS_SCANNED_IN_A_VERDICT / heaviest));
          proposals.push({ ...about, probes: mostTelling(probes, most) });
          survey.rowsScanned = 0;
        }
      });
    }
    return proposals;
  });
}
