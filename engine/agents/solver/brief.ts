import type { SolverBrief } from '#shared/trial.ts';
import { readAsset } from '../../environments/assets.ts';
import { expandReferences, type Variables } from '../../sandboxes/references.ts';
import { readTemplate } from '../../support/package.ts';

/** All that a solver is told. Each environment's template says where to work, around the instruction. */
export function briefOf(env: string, instruction: string): SolverBrief {
  const [before = '', after = ''] = readAsset(env, 'solver.md').split('{{instruction}}');
  return {
    system: readTemplate('prompts/solver.md').trim(),
    before: before.trim(),
    instruction: instruction.trim(),
    after: after.trim(),
  };
}

/** The instruction is left as it is, since no harness would fill in a reference there. */
export function promptOf({ before, instruction, after }: SolverBrief, variables: Variables): string {
  return [expandReferences(before, variables), instruction, expandReferences(after, variables)]
    .filter(Boolean)
    .join('\n\n');
}
