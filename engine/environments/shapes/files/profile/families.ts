import { count, formatBytes } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import {
  append,
  counted,
  finding,
  type Group,
  groupsOf,
  quartilesOf,
} from '../../../../profiles/findings.ts';
import { type Job, pacer } from '../../../../support/job.ts';
import { type File, pathsOf, placeOf, stemOf } from './sample.ts';

const FEWEST = 3;
const FEWEST_FOR_A_NORM = 5;
const MOST = 0.7;
const FAR = 8;
/** A run of words, a number, or any other character. */
const TOKEN = /\p{L}+(?:[ _-]\p{L}+)*|\d+|./gsu;

/** Files of one extension, in one folder or in folders that differ only by a number. */
export interface Family {
  /** Such as "the .csv files in sales/#/". */
  name: string;
  place: string;
  files: Group<File>;
}

/** Every file is in one. The largest comes first. */
export async function familiesOf(files: readonly File[], job: Job): Promise<Family[]> {
  const pace = pacer(job, 'Grouping files');
  const groups = new Map<string, Group<File>>();
  for (const file of files) {
    append(groups, `${withoutNumbers(file.folder)}\0${file.extension}`, file);
    await pace();
  }
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .map((members) => {
      const { folder, extension } = members[0];
      const place = placeOf(
        members.every((file) => file.folder === folder) ? folder : withoutNumbers(folder),
      );
      return { name: `the ${nounOf(extension)}s in ${place}`, place, files: members };
    });
}

export async function profileFamilies(
  families: readonly Family[],
  job: Job,
): Promise<Record<string, Finding[]>> {
  const pace = pacer(job, 'Comparing names');
  const described: Finding[] = [];
  const names: Finding[] = [];
  const sizes: Finding[] = [];
  for (const family of families.filter(({ files }) => files.length >= FEWEST)) {
    const { files, place } = family;
    const outlines = new Map<string, Group<File>>();
    for (const file of files) {
      append(outlines, outlineOf(file), file);
      await pace();
    }
    const [usual = files, ...others] = [...outlines.values()].sort((a, b) => b.length - a.length);
    const pattern = usual.length >= Math.max(FEWEST, files.length * MOST) ? patternOf(usual) : undefined;
    const named = pattern ? `, ${others.length > 0 ? 'mostly ' : ''}named like ${pattern}` : '';
    const text = `${count(files.length, nounOf(files[0].extension))} in ${place}${named}.`;
    described.push(finding('entity', text, pathsOf(files)));
    if (files.length < FEWEST_FOR_A_NORM) continue;

    const odd = others.flat();
    if (pattern && odd.length > 0) {
      const says = `${counted(odd.length, 'file', 'is', 'are')} not named like ${pattern}, as the rest in ${place} are.`;
      names.push(finding('outlier', says, pathsOf(odd)));
    }
    sizes.push(...oddSizes(family));
  }
  return { families: described, 'odd names': names, 'odd sizes': sizes };
}

const withoutNumbers = (text: string): string => text.replace(/\d+/g, '#');
const nounOf = (extension: string): string => (extension ? `${extension} file` : 'file');
const tokensOf = (file: File): string[] =>
  stemOf(file)
    .replace(/^_+|_+$/g, '')
    .match(TOKEN) ?? [];
const wildcardFor = (token: string): string =>
  /^\d/.test(token) ? '#' : /^\p{L}/u.test(token) ? '*' : token;
const outlineOf = (file: File): string => tokensOf(file).map(wildcardFor).join('');

/** What names of one outline have in common, such as `INV-#_*.txt`. Undefined if they are only words. */
function patternOf(files: Group<File>): string | undefined {
  const step = Math.ceil(files.length / 500);
  const all = files.filter((_, at) => at % step === 0).map(tokensOf);
  const pattern = tokensOf(files[0])
    .map((token, at) => (all.every((tokens) => tokens[at] === token) ? token : wildcardFor(token)))
    .join('');
  return /[#\p{L}\d]/u.test(pattern) ? pattern + files[0].extension : undefined;
}

/** Only where the rest are much of a size, since otherwise no size is odd. */
function oddSizes({ name, files }: Family): Finding[] {
  const filled = files.filter(({ size }) => size > 0);
  const { low, median, high } = quartilesOf(filled.map(({ size }) => size));
  if (high > low * 2) return [];
  const sides = groupsOf(
    filled.filter(({ size }) => size > high * FAR || size < low / FAR),
    ({ size }) => String(size > median),
  );
  return sides.map((odd) => {
    const how = odd[0].size > median ? 'larger' : 'smaller';
    const text = `${counted(odd.length, 'file', 'is', 'are')} far ${how} than the ${formatBytes(median)} usual for ${name}.`;
    return finding('outlier', text, pathsOf(odd));
  });
}
