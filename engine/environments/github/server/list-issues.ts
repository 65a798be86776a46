import { z } from 'zod';
import { ToolFailure } from './client.ts';
import { names, PAGES, REPOSITORY, text, tool } from './tool.ts';

interface Issue extends Record<'id' | 'number' | 'comments', number> {
  title: string;
  body?: string;
  state: string;
  user?: { login: string };
  labels?: { name: string; node_id: string; description?: string }[];
  created_at: string;
  updated_at: string;
  pull_request?: object;
}

const SORTS = {
  CREATED_AT: { sort: 'created', field: 'created_at' },
  UPDATED_AT: { sort: 'updated', field: 'updated_at' },
  COMMENTS: { sort: 'comments', field: 'comments' },
} as const;

/** A place in the order, and not an issue, since working through a page moves its issues. */
const Cursor = z.tuple([z.string(), z.union([z.string(), z.number()]), z.int()]);
type Cursor = z.infer<typeof Cursor>;

const write = (cursor: Cursor): string => btoa(JSON.stringify(cursor));

function read(text: string, sort: string): Cursor {
  try {
    return Cursor.refine(([own]) => own === sort).parse(JSON.parse(atob(text)));
  } catch {
    throw new ToolFailure(`"${text}" is not a cursor of this list.`);
  }
}

const isBefore = ([, value, number]: Cursor, [, otherValue, otherNumber]: Cursor): boolean =>
  value === otherValue ? number < otherNumber : value < otherValue;

/** The official tool asks GraphQL, so it has cursors and capitals, takes any of the labels, and lists no pull requests. */
export const listIssues = tool({
  name: 'list_issues',
  description:
    "Lists a repository's issues. For the next page, give the result's pageInfo.endCursor as after.",
  does: 'read',
  input: {
    ...REPOSITORY,
    state: z.enum(['OPEN', 'CLOSED']).describe('Both, unless given.').optional(),
    labels: names('Keeps the issues that have any of these labels.').optional(),
    orderBy: z
      .enum(['CREATED_AT', 'UPDATED_AT', 'COMMENTS'])
      .describe('CREATED_AT, unless given.')
      .optional(),
    direction: z.enum(['ASC', 'DESC']).describe('DESC, unless given.').optional(),
    since: text('Keeps the issues updated since this day or time, in ISO 8601.').optional(),
    perPage: PAGES.perPage,
    after: text('The cursor at which the last page ended.').optional(),
  },
  refuses: { page: 'This list has no page numbers. Give the last endCursor as after.' },
  async call({ state, labels = [], since, perPage = 30, after, ...args }, github) {
    if (perPage < 0 || perPage > 100) throw new ToolFailure('perPage must be from 1 to 100.');
    if (
      since &&
      !z.iso
        .date()
        .or(z.iso.datetime({ offset: true }))
        .safeParse(since).success
    )
      throw new ToolFailure(
        `since must be written like 2025-01-31 or 2025-01-31T09:00:00Z, and is "${since}".`,
      );

    const { sort, field } = SORTS[args.orderBy ?? 'CREATED_AT'];
    const direction = (args.direction ?? 'DESC').toLowerCase();
    const placeOf = (issue: Issue): Cursor => [sort, issue[field], issue.number];
    const cursorOf = (issue?: Issue): string => (issue ? write(placeOf(issue)) : '');
    const last = after ? read(after, sort) : undefined;
    const isLeft = (issue: Issue): boolean =>
      !last || (direction === 'asc' ? isBefore(last, placeOf(issue)) : isBefore(placeOf(issue), last));
    const all = await github.in(args).all<Issue>('/issues', { state: 'all', sort, direction });

    const wanted = new Set(labels.map((name) => name.toLowerCase()));
    const matches = (issue: Issue): boolean =>
      !issue.pull_request &&
      (!state || issue.state === state.toLowerCase()) &&
      (!since || Date.parse(issue.updated_at) >= Date.parse(since)) &&
      (wanted.size === 0 || (issue.labels ?? []).some(({ name }) => wanted.has(name.toLowerCase())));
    const [totalCount, rest] = [all.filter(matches).length, all.filter(isLeft).filter(matches)];
    const page = rest.slice(0, perPage);
    return {
      issues: page.length > 0 ? page.map(briefIssue) : null,
      pageInfo: {
        endCursor: cursorOf(page.at(-1)),
        hasNextPage: rest.length > page.length,
        hasPreviousPage: totalCount > rest.length,
        startCursor: cursorOf(page[0]),
      },
      totalCount,
    };
  },
});

const briefIssue = (issue: Issue): object => ({
  id: issue.id,
  number: issue.number,
  state: issue.state.toUpperCase(),
  title: issue.title,
  body: issue.body ?? '',
  user: { login: issue.user?.login ?? '' },
  labels: issue.labels?.map(({ name, description = '', node_id }) => ({ name, description, node_id })),
  comments: issue.comments,
  created_at: issue.created_at,
  updated_at: issue.updated_at,
});
