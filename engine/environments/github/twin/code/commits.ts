import { z } from 'zod';
import type { RouteTable } from '../../../twin/routes.ts';
import { type TwinReply, Uncovered } from '../../../twin/twin.ts';
import type { Context } from '../context.ts';
import {
  formatOf,
  inFormat,
  notFound,
  OWNER,
  paged,
  pagedLater,
  parseBody,
  parseTime,
  refusal,
} from '../protocol.ts';
import { afterPush } from '../tracker/pushes.ts';
import { expectCommits } from './input.ts';
import { apiUrl, inUrl, showCommit, showFileChange, siteUrl } from './show.ts';

const FILES_PER_PAGE = { usual: 300, most: 300 };
const MOST_FILES = 3000;
/** Of a comparison that is not paged. */
const MOST_COMMITS = 250;
/** Other routes, which only look like a ref with a slash. */
const BELOW_A_COMMIT = /\/(branches-where-head|check-runs|check-suites|comments|pulls|status|statuses)$/;

const Merge = z.object({ base: z.string(), head: z.string(), commit_message: z.string().optional() });

export const COMMIT_ROUTES: RouteTable<Context> = {
  async 'GET /repos/{owner}/{repo}/commits'(context) {
    const { repository, query, request } = context;
    expectCommits(context);
    const head = await repository.resolve(query.get('sha') || 'HEAD');
    if (!head) throw notFound();
    const steps = (query.get('path') ?? '').split('/').filter((step) => step && step !== '.');
    if (steps.some((step) => step === '..' || step.includes('\0'))) return { body: [] };
    let shas = await repository.log(head, {
      path: steps.join('/'),
      since: timeIn(query, 'since'),
      until: timeIn(query, 'until'),
    });
    for (const role of ['author', 'committer'] as const) {
      const wanted = query.get(role)?.toLowerCase();
      if (!wanted) continue;
      const commits = await Promise.all(shas.map((sha) => repository.commit(sha)));
      const isWanted = (email: string): boolean =>
        [email, repository.loginOf(email)].some((name) => name?.toLowerCase() === wanted);
      shas = commits.filter((commit) => isWanted(commit[role].email)).map(({ sha }) => sha);
    }
    return pagedLater(request, shas, (sha) => showCommit(context, sha));
  },

  async 'GET /repos/{owner}/{repo}/commits/{+ref}'(context) {
    const {
      repository,
      request,
      params: { ref = '' },
    } = context;
    const sha = await repository.resolve(ref);
    const below = !sha && BELOW_A_COMMIT.exec(ref)?.[0];
    if (below) throw new Uncovered(`GET /repos/{owner}/{repo}/commits/{ref}${below}`);
    expectCommits(context);
    if (!sha) throw refusal(422, `No commit found for SHA: ${ref}`);
    if (formatOf(request) === 'sha') return inFormat('sha', Buffer.from(sha));
    const [parent] = (await repository.commit(sha)).parents;
    const diff = await asDiff(context, parent, sha);
    if (diff) return diff;
    const changes = await repository.filesBetween(parent, sha);
    const sum = (key: 'changes' | 'additions' | 'deletions'): number =>
      changes.reduce((total, each) => total + each[key], 0);
    const stats = { total: sum('changes'), additions: sum('additions'), deletions: sum('deletions') };
    const { headers, body: files } = paged(
      request,
      changes.slice(0, MOST_FILES),
      (each) => showFileChange(context, sha, each),
      FILES_PER_PAGE,
    );
    return { headers, body: { ...(await showCommit(context, sha)), stats, files } };
  },

  async 'GET /repos/{owner}/{repo}/compare/{+basehead}'(context) {
    const {
      repository,
      request,
      query,
      params: { basehead = '' },
    } = context;
    const names = basehead
      .split('...')
      .map((name) => name.replace(new RegExp(`^${OWNER}:([^:]+:)?`, 'i'), ''));
    const [base, head] = await Promise.all(names.map((name) => repository.resolve(name)));
    if (!base || !head || names.length > 2) throw notFound();
    const parting = await repository.mergeBase(base, head);
    if (!parting) throw refusal(404, `No common ancestor between ${names.join(' and ')}.`);
    const diff = await asDiff(context, base, head);
    if (diff) return diff;

    const [ahead, behind] = [
      await repository.commitsBetween(base, head),
      await repository.commitsBetween(head, base),
    ];
    const show = (sha: string): Promise<object> => showCommit(context, sha);
    const { headers, body: commits }: TwinReply =
      query.has('page') || query.has('per_page')
        ? await pagedLater(request, ahead, show)
        : { body: await Promise.all(ahead.slice(-MOST_COMMITS).map(show)) };
    const changes = Number(query.get('page')) > 1 ? [] : await repository.filesBetween(base, head);
    const page = siteUrl(context, `/compare/${inUrl(basehead)}`);
    return {
      headers,
      body: {
        url: apiUrl(context, `/compare/${inUrl(basehead)}`),
        html_url: page,
        permalink_url: siteUrl(context, `/compare/${base}...${head}`),
        diff_url: `${page}.diff`,
        patch_url: `${page}.patch`,
        base_commit: await show(base),
        merge_base_commit: await show(parting),
        status:
          base === head ? 'identical' : parting === base ? 'ahead' : parting === head ? 'behind' : 'diverged',
        ahead_by: ahead.length,
        behind_by: behind.length,
        total_commits: ahead.length,
        commits,
        files: changes.slice(0, FILES_PER_PAGE.most).map((each) => showFileChange(context, head, each)),
      },
    };
  },

  async 'POST /repos/{owner}/{repo}/merges'(context) {
    const { repository } = context;
    const given = parseBody(Merge, context.body);
    const [base, head] = [repository.head(given.base), await repository.resolve(given.head)];
    if (!base) throw refusal(404, 'Base does not exist');
    if (!head) throw refusal(404, 'Head does not exist');
    if ((await repository.mergeBase(base, head)) === head) return { status: 204 };
    const message = given.commit_message || `Merge ${given.head} into ${given.base}`;
    const sha = await repository.merge(given.base, head, 'merge', message);
    if (!sha) throw refusal(409, 'Merge conflict');
    await afterPush(context, `refs/heads/${given.base}`, base);
    return { status: 201, body: await showCommit(context, sha) };
  },
};

async function asDiff(
  { request, repository }: Context,
  base: string | undefined,
  head: string,
): Promise<TwinReply | undefined> {
  const format = formatOf(request);
  if (format === 'patch') throw new Uncovered('commits in the patch media type');
  return format === 'diff' ? inFormat(format, await repository.diffBetween(base, head)) : undefined;
}

function timeIn(query: URLSearchParams, name: string): Date | undefined {
  const text = query.get(name);
  if (!text) return undefined;
  const time = parseTime(text);
  if (Number.isNaN(time.getTime()))
    throw refusal(422, `The ${name} parameter needs to be in ISO 8601 format: YYYY-MM-DDTHH:MM:SSZ`);
  return time;
}
