import { describeFailures } from '#shared/calls.ts';
import { count } from '#shared/format.ts';
import { explainRun } from '../evidence.ts';
import type { Gate } from '../gate.ts';

export const solutionPasses: Gate = {
  name: 'solution-passes',
  essential: true,

  async run(subject) {
    const { run, calls } = await subject.attempt(subject.solution());
    if (run.verdict === 'pass') {
      // A verifier drafted from a solution with a mistyped step passes it, and expects too little.
      const message = `The solution passes, replayed in ${count(calls.length, 'call')}.`;
      return { status: 'pass', message, evidence: describeFailures(calls) };
    }
    const message =
      run.verdict === 'fail'
        ? 'The verifier rejects the solution.'
        : 'The verifier gives no verdict on the solution.';
    return { status: 'fail', message, evidence: [...explainRun(run), ...describeFailures(calls)] };
  },
};
