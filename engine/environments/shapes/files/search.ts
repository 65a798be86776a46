import type { Match, Matches } from '#shared/browse.ts';
import { type Job, pacer } from '../../../support/job.ts';
import { readText } from './content.ts';
import type { FileTree } from './file-tree.ts';

const EXCERPT_BEFORE = 40;
const EXCERPT_LENGTH = 160;

export async function searchTree(tree: FileTree, query: string, limit: number, job: Job): Promise<Matches> {
  const pattern = new RegExp(query.normalize().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  // macOS stores accents apart from their letters.
  const named = (path: string): boolean => pattern.test(path.normalize());
  const matches: Match[] = [];

  for (const [path, entry] of tree.entries) {
    if (matches.length > limit) break;
    if (named(path)) matches.push({ item: tree.item(path, entry) });
  }
  const pace = pacer(job, 'Searching');
  for (const [path, entry] of tree.files()) {
    if (matches.length > limit) break;
    const excerpt = named(path) ? undefined : findIn(readText(entry, tree.objects)?.text ?? '', pattern);
    if (excerpt) matches.push({ item: tree.item(path, entry), excerpt });
    await pace();
  }
  return { matches: matches.slice(0, limit), truncated: matches.length > limit };
}

function findIn(text: string, pattern: RegExp): Match['excerpt'] {
  const at = text.search(pattern);
  if (at < 0) return undefined;
  const before = text.slice(0, at).split('\n');
  const start = at - Math.min(EXCERPT_BEFORE, before.at(-1)?.length ?? 0);
  const [line = ''] = text.slice(start, start + EXCERPT_LENGTH).split('\n');
  return { line: before.length, text: line.trim() };
}
