import type { CallStep } from '#shared/calls.ts';
import { count } from '#shared/format.ts';
import type { Demonstration } from '../../../verifiers/demonstration.ts';
import type { DraftedCheck, Expectations } from '../../../verifiers/draft/expectations.ts';
import { call, literal } from '../../../verifiers/draft/python.ts';
import { changedLines, matcher } from './changed-lines.ts';
import { type Pages, survey, trailOf } from './survey.ts';

const MOST = { surveyed: 60, pages: 8, lines: 20 };

/** A check for each page whose text the solution changes. */
export async function draftReadBack(
  shown: Demonstration,
  expectations: Expectations,
): Promise<DraftedCheck[]> {
  if (!shown.solved.writes?.length) return [];
  const { calls } = shown.solved.transcript;
  const trail = trailOf(calls);
  const { before, after } = await readAround(shown, trail);
  const given = shown.instruction + JSON.stringify(calls.map((each) => each.arguments));
  const checked = new Set<string>();

  const checks = Object.keys(after[0] ?? {}).flatMap((path): DraftedCheck[] => {
    const [was = [], is = []] = [before, after].map((readings) => readings.map((pages) => pages[path]));
    const check = (summary: string, body: string[], about: string[]): DraftedCheck[] => {
      const entry = trail.account.length > 0 ? [call('sign_in', ...trail.account.map(literal))] : [];
      return [{ name: `page ${path === '/' ? 'home' : path}`, summary, body: [...entry, ...body], about }];
    };
    if (was.every(Boolean) && !is.some(Boolean))
      return check('This page is gone.', [call('expect_no_page', literal(path))], [path]);
    if (!is.every(Boolean)) return [];
    const linesOf = (readings: typeof was): string[][] => readings.map((lines) => lines ?? []);
    const changes = changedLines({ before: linesOf(was), after: linesOf(is), given }).filter(
      ({ line, times }) => {
        // A menu is checked on one page, and not at all if it stays as it was.
        const isMenu = isOnMostPages(line, times > 0 ? after[0] : before[0]);
        return !isMenu || !(checked.has(`${times} ${line}`) || (!was[0] && isOnMostPages(line, before[0])));
      },
    );
    if (changes.length === 0) return [];
    if (changes.length > MOST.lines)
      expectations.warnings.push(
        `${changes.length} lines of ${path} change. The first ${MOST.lines} are checked.`,
      );
    const body = changes.slice(0, MOST.lines).map(({ line, times }) => {
      checked.add(`${times} ${line}`);
      const text = expectations.text(path, line);
      return call('expect_line', literal(path), text, ...(times === 1 ? [] : [`times=${times}`]));
    });
    return check(
      'This page shows what the solution changes on it.',
      body,
      changes.map(({ line }) => line),
    );
  });

  if (checks.length > MOST.pages)
    expectations.warnings.push(`${checks.length} pages change. The first ${MOST.pages} are checked.`);
  if (checks.length === 0) {
    expectations.warnings.push(
      `The solution sends ${count(shown.solved.writes.length, 'request')} that may change the site, and no page's text shows it. If a script draws the page, write a check that reads its data or drives a browser.`,
    );
  }
  return checks.slice(0, MOST.pages);
}

function isOnMostPages(line: string, pages: Pages = {}): boolean {
  const all = Object.values(pages).filter((lines) => lines !== null);
  const matching = matcher(line);
  return all.filter((lines) => lines.some(matching)).length > Math.max(2, all.length / 2);
}

/** The same pages, on two fresh copies, after two replays of the solution, and after each valid example. */
async function readAround(
  shown: Demonstration,
  trail: ReturnType<typeof trailOf>,
): Promise<{ before: Pages[]; after: Pages[] }> {
  const { solved, examples, context } = shown;
  const { actor, job } = context;
  await using sandbox = await shown.newSandbox();
  const read = async (steps: readonly CallStep[], paths: string[], most = 0): Promise<Pages> => {
    await sandbox.endOf(steps, actor, job);
    job.report({ message: 'Reading pages back' });
    return survey(sandbox, { ...trail, paths, most }, context);
  };
  const { calls } = solved.transcript;
  // A page that the solution removes is linked only before it, and a new one only after.
  const known = Object.keys(await read([], trail.paths, MOST.surveyed));
  const found = await read(calls, trail.paths, MOST.surveyed);
  const paths = [...new Set([...Object.keys(found), ...known])];
  const after = [await survey(sandbox, { ...trail, paths, most: 0 }, context)];
  const valid = examples.flatMap(({ label, calls, end }) => (label === 'valid' && calls && end ? [end] : []));
  for (const { transcript } of [solved, ...valid]) after.push(await read(transcript.calls, paths));
  return { before: [await read([], paths), await read([], paths)], after };
}
