import type { DraftedPart, DraftSource, Expectations } from '../../verifiers/draft/expectations.ts';
import type { Part } from '../snapshot.ts';
import { draftFileChecks } from './files/draft/checks.ts';
import { FileTree } from './files/file-tree.ts';
import { draftRecordChecks } from './records/draft/checks.ts';
import { RecordTree } from './records/record-tree.ts';
import { Database } from './tables/database.ts';
import { draftTableChecks } from './tables/draft/checks.ts';

/** Checks that expect a part to have become `after`. It is no method of a part, since drafters make parts. */
export async function draftPart(
  before: Part,
  after: Part,
  expectations: Expectations,
  source: DraftSource,
): Promise<DraftedPart> {
  if (before instanceof FileTree && after instanceof FileTree)
    return draftFileChecks(before, after, expectations, source);
  if (before instanceof Database && after instanceof Database)
    return draftTableChecks(before, after, expectations, source);
  if (before instanceof RecordTree) return draftRecordChecks(before, expectations, source);
  throw new Error(`Nothing drafts checks on ${before.shape}.`);
}
