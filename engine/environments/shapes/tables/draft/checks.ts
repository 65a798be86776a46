import type { DraftedPart, DraftSource, Expectations } from '../../../../verifiers/draft/expectations.ts';
import type { Database } from '../database.ts';

/** The templates that checks on tables use. They need the environment's own to define `connect`. */
export const TABLE_TEMPLATES: string[] = [];

export async function draftTableChecks(
  _before: Database,
  _after: Database,
  _expectations: Expectations,
  _source: DraftSource,
): Promise<DraftedPart> {
  throw new Error('Not built yet.');
}
