import type { Gate } from '../gate.ts';
import { acceptsValid } from './accepts-valid.ts';
import { noLeaks } from './no-leaks.ts';
import { readOnly } from './read-only.ts';
import { rejectsWrong } from './rejects-wrong.ts';
import { repeatable } from './repeatable.ts';
import { requirementsCovered } from './requirements-covered.ts';
import { solutionPasses } from './solution-passes.ts';
import { untouchedFails } from './untouched-fails.ts';
import { wellFormed } from './well-formed.ts';

/** In the order in which they are shown. They all run at once. */
export const GATES: readonly Gate[] = [
  wellFormed,
  untouchedFails,
  solutionPasses,
  repeatable,
  readOnly,
  rejectsWrong,
  acceptsValid,
  requirementsCovered,
  noLeaks,
];
