import { count, sample } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import { append, counted, finding, type Group, groupsOf } from '../../../../profiles/findings.ts';
import { findSimilar } from '../../../../profiles/similar.ts';
import { type Job, pacer } from '../../../../support/job.ts';
import { type Document, type File, pathsOf, placeOf } from './sample.ts';

/** What people add to a name to tell one version from another. */
const VERSION_MARK =
  /^copy of |[ _.-]+(v\d+|rev\d*|final|draft|old|new|latest|copy( \d+)?|backup|bak|orig|revised|updated|corrected)(?=[ _.()-]|$)| ?\((\d{1,2}|copy|old)\)|~$/g;

/** Exact copies, versions of one name, and texts that are almost the same. */
export async function findDuplicates(
  files: readonly File[],
  documents: readonly Document[],
  job: Job,
): Promise<Record<string, Finding[]>> {
  const pace = pacer(job, 'Looking for copies');
  const byHash = new Map<string, Group<File>>();
  const byName = new Map<string, Group<File>>();
  for (const file of files) {
    if (file.size > 0) append(byHash, file.hash, file);
    append(byName, unmarked(file), file);
    await pace();
  }
  const copies = [...byHash.values()].filter((same) => same.length > 1);
  const versions = [...byName.values()].flatMap(versionsAmong);

  const distinct = groupsOf(documents, ({ hash }) => hash).map(([first]) => first);
  const similar = await findSimilar(distinct, job);
  return {
    // A copied folder is one finding, and not one for each of its files.
    copies: groupsOf(copies, (same) => placesOf(same).join('\0')).map(describeCopies),
    versions: versions.map((same) =>
      finding(
        'near-duplicate',
        `${count(same.length, 'version')} of ${unmarked(same[0])}, going by their names.`,
        pathsOf(same),
      ),
    ),
    'similar texts': similar.map((paths) =>
      finding(
        'near-duplicate',
        `${counted(paths.length - 1, 'file', 'has', 'have')} almost the same text as ${paths[0]}.`,
        paths,
      ),
    ),
  };
}

const unmarked = ({ name }: File): string => name.toLowerCase().replace(VERSION_MARK, '');
const isMarked = (file: File): boolean => unmarked(file) !== file.name.toLowerCase();
const placesOf = (files: readonly File[]): string[] => [
  ...new Set(files.map(({ folder }) => placeOf(folder))),
];

/** A name that many folders have, such as README, has its versions only beside it. */
function versionsAmong(namesakes: Group<File>): Group<File>[] {
  if (namesakes.length < 2 || !namesakes.some(isMarked)) return [];
  const isCommon = namesakes.filter((file) => !isMarked(file)).length > 1;
  const sets = isCommon ? groupsOf(namesakes, ({ folder }) => folder) : [namesakes];
  return sets.filter((same) => same.some(isMarked) && same.some(({ hash }) => hash !== same[0].hash));
}

function describeCopies(sets: Group<Group<File>>): Finding {
  const what = sets.length === 1 ? count(sets[0].length, 'file') : `${count(sets.length, 'set')} of files`;
  return finding(
    'near-duplicate',
    `${what} are exact copies, in ${sample(placesOf(sets[0]))}.`,
    pathsOf(sets.flat()),
  );
}
