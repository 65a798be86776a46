import type { DraftedCheck, DraftSource, Expectations } from '../../../../../verifiers/draft/expectations.ts';
import type { Database } from '../../database.ts';

/** Checks on what the database does, as opposed to what it holds. */
export async function behaviourChecks(
  _before: Database,
  _after: Database,
  _expectations: Expectations,
  _source: DraftSource,
): Promise<DraftedCheck[]> {
  return [];
}

/** The paths of the tables and views whose rows a reference query checks, and which are thus not frozen. */
export function tablesByReference(_source: DraftSource): Set<string> {
  return new Set();
}
