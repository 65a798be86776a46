import type { Gate } from '../gate.ts';
import { solutionPasses } from './solution-passes.ts';
import { untouchedFails } from './untouched-fails.ts';
import { wellFormed } from './well-formed.ts';

/** In the order in which they run and are shown. */
export const GATES: readonly Gate[] = [wellFormed, untouchedFails, solutionPasses];
