import { count } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import { type Job, pacer } from '../support/job.ts';
import { append, finding, groupsOf, quoted } from './findings.ts';

/** An item with its words. */
export interface Text {
  path: string;
  text: string;
}

/** Such as INV-1042 or PO-2024-17, with its series, or an email address. */
const IDENTIFIER =
  /(?<![A-Za-z\d])([A-Z]{1,6}-|[A-Z]{1,4}(?=\d{3}))\d{2,}(?:-\d+)*(?![A-Za-z\d])|(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,64}(?:\.[a-z]{2,24}){1,4}\b/g;
const STANDARD = /^(UTF|UCS|ISO|SHA|AES|CP|RFC|U|X)-?$/;
const EMAIL = '@';
const FEWEST = 3;

/** Series of ids that recur across items, and those of them that lack the item that the rest have. */
export async function findIdentifiers(
  texts: readonly Text[],
  paths: Iterable<string>,
  job: Job,
): Promise<Record<string, Finding[]>> {
  const pace = pacer(job, 'Looking for ids');
  const ids = new Map<string, { id: string; series: string; items: Set<string> }>();
  for (const { path, text } of texts) {
    for (const [id, series = EMAIL] of text.matchAll(IDENTIFIER)) {
      if (STANDARD.test(series)) continue;
      const known = ids.get(id) ?? { id, series, items: new Set() };
      ids.set(id, known);
      known.items.add(path);
    }
    await pace();
  }
  const named = new Map<string, string[]>();
  for (const path of paths) {
    for (const [id] of path.matchAll(IDENTIFIER)) if (ids.has(id)) append(named, id, path);
    await pace();
  }

  const recurring: Finding[] = [];
  const dangling: Finding[] = [];
  for (const series of groupsOf(ids.values(), (each) => each.series)) {
    const shared = series.filter(({ id, items }) => new Set([...items, ...(named.get(id) ?? [])]).size > 1);
    if (series.length < FEWEST || shared.length < 2) continue;
    const noun = series[0].series === EMAIL ? 'email addresses' : 'ids';
    const examples = quoted(shared.slice(0, 2).map(({ id }) => id));
    const text = `${count(series.length, noun, noun)} such as ${examples}, of which ${shared.length} are in more than one item.`;
    recurring.push(
      finding(
        'entity',
        text,
        shared.flatMap(({ items }) => [...items]),
      ),
    );

    const lacking = series.filter(({ id }) => !named.has(id));
    if (lacking.length === 0 || lacking.length > series.length / 3) continue;
    const says = `Most ids such as ${examples} have an item named after them, but not ${quoted(
      lacking.map(({ id }) => id),
      5,
    )}.`;
    dangling.push(
      finding(
        'relation',
        says,
        lacking.flatMap(({ items }) => [...items]),
      ),
    );
  }
  return { ids: recurring, 'dangling ids': dangling };
}
