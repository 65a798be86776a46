import { posix } from 'node:path';
import { count } from '#shared/format.ts';
import { nameOf } from '#shared/paths.ts';
import type { Finding } from '#shared/profile.ts';
import { append, finding, groupsOf, quoted } from '../../../../profiles/findings.ts';
import { type Job, pacer } from '../../../../support/job.ts';
import { type Document, extensionOf, type File, placeOf } from './sample.ts';

/** A path that ends in an extension, and is no part of an address. */
const MENTION =
  /(?<![\p{L}\d_./@:\\~$*}>-])[\p{L}\d_./-]{0,200}[\p{L}\d_)]\.[A-Za-z]\w{0,9}(?![\w@(/-]|\.\w)/gu;
/** In code, much that looks like a file's name is not one. */
const PROSE = /^\.(txt|md|rst|eml|csv|tsv)$/;

interface Link {
  from: File;
  to: File;
}

/** Files that name other files, and names that lead nowhere. */
export async function findMentions(
  files: readonly File[],
  documents: readonly Document[],
  job: Job,
): Promise<Record<string, Finding[]>> {
  const pace = pacer(job, 'Following references');
  const byPath = new Map<string, File>();
  const byLastWord = new Map<string, File[]>();
  const extensions = new Set<string>();
  for (const file of files) {
    byPath.set(file.path, file);
    append(byLastWord, /[\p{L}\d_.-]*\)?\.\w+$/u.exec(file.name)?.[0] ?? file.name, file);
    extensions.add(file.extension);
    await pace();
  }

  const links: Link[] = [];
  const dangling: Finding[] = [];
  for (const from of documents) {
    const lost = new Set<string>();
    for (const { 0: mention, index } of from.text.matchAll(MENTION)) {
      if (!extensions.has(extensionOf(mention))) continue;
      const namesakes = byLastWord.get(nameOf(mention)) ?? [];
      // A name with spaces in it starts before the match does.
      const written = namesakes
        .slice(0, 20)
        .filter(({ name }) => from.text.endsWith(name, index + mention.length));
      const to =
        byPath.get(posix.join(from.folder, mention)) ??
        byPath.get(mention) ??
        (written.length === 1 && written[0]?.path.endsWith(mention) ? written[0] : undefined);
      if (to && to.path !== from.path) links.push({ from, to });
      // "Node.js" is no file, and one of the same name elsewhere may be the one that is meant.
      if (!to && namesakes.length === 0 && (/[/_\d-]/.test(mention) || PROSE.test(extensionOf(mention))))
        lost.add(mention);
    }
    if (lost.size > 0 && PROSE.test(from.extension)) {
      dangling.push(
        finding('relation', `${from.path} names ${quoted(lost)}, which the state lacks.`, [from.path]),
      );
    }
    await pace();
  }
  return {
    references: groupsOf(links, ({ from }) => from.folder).map(describeLinks),
    'dangling references': dangling,
  };
}

function describeLinks(links: readonly Link[]): Finding {
  const sources = [...new Set(links.map(({ from }) => from.path))];
  const targets = [...new Set(links.map(({ to }) => to.path))];
  const place = placeOf(links[0]?.from.folder ?? '');
  const who =
    sources.length === 1 ? `${sources[0]} names` : `${count(sources.length, 'file')} in ${place} name`;
  const text = `${who} ${targets.length === 1 ? targets[0] : count(targets.length, 'file')}.`;
  return finding(
    'relation',
    text,
    links.flatMap(({ from, to }) => [from.path, to.path]),
  );
}
