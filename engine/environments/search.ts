import type { Item, Match, Matches } from '#shared/browse.ts';
import { type Job, pacer } from '../support/job.ts';
import { escapePattern } from '../support/patterns.ts';
import type { Passage } from './snapshot.ts';

const EXCERPT_BEFORE = 40;
const EXCERPT_LENGTH = 160;

/** Looks in paths, then inside texts. */
export async function searchPassages(
  passages: readonly Passage[],
  itemAt: (path: string) => Item,
  { query, limit, job }: { query: string; limit: number; job: Job },
): Promise<Matches> {
  const pattern = new RegExp(escapePattern(query.normalize()), 'i');
  // macOS stores accents apart from their letters.
  const named = (path: string): boolean => pattern.test(path.normalize());
  const matches: Match[] = [];

  for (const { path } of passages) {
    if (matches.length > limit) break;
    if (named(path)) matches.push({ item: itemAt(path) });
  }
  const pace = pacer(job, 'Searching');
  for (const { path, read } of passages) {
    if (matches.length > limit) break;
    const excerpt = named(path) ? undefined : findIn(read()?.text ?? '', pattern);
    if (excerpt) matches.push({ item: itemAt(path), excerpt });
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
