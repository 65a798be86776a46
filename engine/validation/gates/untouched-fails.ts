import { explainRun } from '../evidence.ts';
import type { Gate } from '../gate.ts';

export const untouchedFails: Gate = {
  name: 'untouched-fails',
  essential: true,

  async run(subject) {
    const { run } = await subject.attempt([]);
    switch (run.verdict) {
      case 'fail':
        return { status: 'pass', message: 'Doing nothing fails.' };
      case 'pass':
        return { status: 'fail', message: 'Doing nothing passes. Add a check for what must change.' };
      case 'error':
        return {
          status: 'fail',
          message: 'The verifier gives no verdict on the untouched state. Make it fail there, and not crash.',
          evidence: explainRun(run),
        };
    }
  },
};
