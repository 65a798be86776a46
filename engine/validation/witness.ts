import { TaskwrightError } from '#shared/errors.ts';
import type { Variation } from '#shared/example.ts';
import type { Demonstration } from '../verifiers/demonstration.ts';

/** Generates again the end state that a report names by its key. */
export function findWitness(_shown: Demonstration, _key: string): Variation {
  throw new TaskwrightError('not-found', 'The task has changed since that was found. Validate it again.');
}
