import { TaskwrightError } from '#shared/errors.ts';
import type { Variation } from '#shared/example.ts';
import type { Witness } from '#shared/report.ts';
import { patchOf, showChanges } from '../environments/show-changes.ts';
import type { Demonstration } from '../verifiers/demonstration.ts';
import { mutantsOf } from './mutators/generate.ts';
import type { Mutant } from './mutators/mutator.ts';

export const MAX_WITNESSES = 3;
const MAX_CHANGES = 4;

/** Generates again the end state that a report names by its key. */
export async function findWitness(shown: Demonstration, key: string): Promise<Variation> {
  const { wrong, valid } = await mutantsOf(shown);
  const found = [...wrong, ...valid].find((mutant) => mutant.key === key);
  if (found) return found.variation;
  throw new TaskwrightError('not-found', 'The task has changed since that was found. Validate it again.');
}

/** A mutant as a report shows it. */
export function witnessOf(
  shown: Demonstration,
  { key, description, variation, effects = [] }: Mutant,
): Witness {
  const { snapshot, transcript } = shown.solved;
  const changes = showChanges(snapshot, variation.diff ?? {}, {
    most: MAX_CHANGES,
    variables: shown.sandbox.instance.variables,
  });
  if (variation.statements) {
    const summary = variation.onInitial ? 'ran this in place of the solution' : 'ran this after the solution';
    changes.push({
      summary,
      patch: patchOf('', variation.statements.map((each) => `${each.replace(/;$/, '')};\n`).join('')),
    });
  }
  for (const { title, before, after } of effects.slice(0, MAX_CHANGES)) {
    changes.push({ summary: `changed the ${title}`, patch: patchOf(before, after) });
  }
  if (variation.answer !== undefined) {
    const [before = '', after = ''] = [transcript.answer, variation.answer].map((answer) =>
      answer ? `${answer}\n` : '',
    );
    changes.push({
      summary: `${after ? 'changed' : 'removed'} the final answer`,
      patch: patchOf(before, after),
    });
  }
  return { key, description, changes };
}
