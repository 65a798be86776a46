import type { Findings } from '#shared/profile.ts';
import { shortlist } from '../../../../profiles/findings.ts';
import { findIdentifiers } from '../../../../profiles/identifiers.ts';
import { profileTables } from '../../../../profiles/tables.ts';
import type { Job } from '../../../../support/job.ts';
import type { FileTree } from '../file-tree.ts';
import { findDuplicates } from './duplicates.ts';
import { familiesOf, profileFamilies } from './families.ts';
import { profileFormats } from './formats.ts';
import { findMentions } from './mentions.ts';
import { tablesOf } from './records.ts';
import { listFiles, readSample } from './sample.ts';

/** These are full of what only looks like an id, such as the M120 of a drawing. */
const GENERATED = /^\.(svg|css|[cm]?js|map|lock)$/;

/** Names, sizes and hashes are those of every file. What is inside them is known from a sample. */
export async function profileFiles(tree: FileTree, job: Job): Promise<Findings> {
  const files = await listFiles(tree, job);
  const families = await familiesOf(files, job);
  const sample = await readSample(families, tree.objects, job);
  const { documents } = sample;
  const written = documents.filter(({ extension }) => !GENERATED.test(extension));
  const records = await tablesOf(families, documents, job);
  return shortlist(
    {
      ...(await profileFamilies(families, job)),
      ...(await profileTables(records.tables, job)),
      'odd headers': records.oddHeaders,
      ...(await findIdentifiers(written, tree.entries.keys(), job)),
      ...profileFormats(files, sample),
      ...(await findMentions(files, documents, job)),
      ...(await findDuplicates(files, documents, job)),
    },
    [...sample.limits, ...records.limits],
  );
}
