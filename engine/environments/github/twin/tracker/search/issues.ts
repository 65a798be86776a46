import type { StoredRecord } from '#shared/records.ts';
import type { RouteTable } from '../../../../twin/routes.ts';
import type { Context } from '../../context.ts';
import { OWNER } from '../../protocol.ts';
import { mentions } from '../issues.ts';
import { BY_TIME } from '../lists.ts';
import { commentCount, reasonOf, showIssue } from '../show.ts';
import {
  authorOf,
  closedAt,
  createdAt,
  isMerged,
  isOpen,
  mergedAt,
  namesOf,
  numberOf,
  sameName,
  Tracker,
  textOf,
  updatedAt,
} from '../tracker.ts';
import { answerSearch, type Search, type Test, unquoted } from './query.ts';
import { byNumber, byTime } from './ranges.ts';
import { stemsOf } from './words.ts';

type Fits = Test<StoredRecord>;

const isPull: Fits = ({ kind }) => kind === 'pull';
const isDraft: Fits = ({ fields }) => fields.draft === true;
const STATES: Record<string, Fits> = { open: isOpen, closed: (item) => !isOpen(item) };
const TYPES: Record<string, Fits> = { issue: (item) => !isPull(item), pr: isPull, 'pull-request': isPull };

/** Records never change, so their words are worked out once. */
const indexed = new WeakMap<StoredRecord, Record<'title' | 'body', string>>();

function wordsIn(record: StoredRecord): Record<'title' | 'body', string> {
  const { title, body } = record.fields;
  const words = indexed.get(record) ?? {
    title: stemsOf(textOf(title)),
    body: stemsOf(textOf(body)),
  };
  indexed.set(record, words);
  return words;
}

const oneOf = (tests: Record<string, Fits>) => (value: string) =>
  new Map(Object.entries(tests)).get(unquoted(value).toLowerCase());

const among =
  (namesIn: (item: StoredRecord) => unknown[]) =>
  (value: string): Fits => {
    const wanted = value === '@me' ? OWNER : unquoted(value).replace(/^app\/(.+)/, '$1[bot]');
    return (item) => namesIn(item).some((name) => name && (wanted === '*' || sameName(name, wanted)));
  };

function qualifiersOf(context: Context): Search<StoredRecord>['qualifiers'] {
  const { store } = context;
  const milestoneOf = ({ fields }: StoredRecord) => Tracker.of(store).target(fields.milestone);
  const authorsOf = (kind?: string) => (item: StoredRecord) => store.childrenOf(item.id, kind).map(authorOf);
  const verdicts = (item: StoredRecord): unknown[] => {
    const decided = store.childrenOf(item.id, 'review').filter(({ fields }) => fields.state !== 'COMMENTED');
    return [...new Map(decided.map((review) => [authorOf(review), review.fields.state])).values()];
  };
  const mentioning =
    (value: string): Fits =>
    (item) =>
      mentions(context, item, value === '@me' ? OWNER : value);
  const label = among(({ fields }) => namesOf(fields.labels));
  const startsWith =
    (side: string) =>
    (value: string): Fits =>
    ({ fields }) =>
      textOf(fields[side]).toLowerCase().startsWith(unquoted(value).toLowerCase());
  return {
    is: oneOf({
      ...STATES,
      ...TYPES,
      merged: isMerged,
      unmerged: (item) => isPull(item) && !isMerged(item),
      draft: isDraft,
      private: () => true,
      public: () => false,
    }),
    state: oneOf(STATES),
    type: oneOf(TYPES),
    draft: oneOf({ true: isDraft, false: (item) => isPull(item) && !isDraft(item) }),
    archived: oneOf({ true: () => false, false: () => true }),
    reason: (value) => (item) => sameName(reasonOf(item), unquoted(value).replace(/[ -]/, '_')),
    no: oneOf({
      label: ({ fields }) => namesOf(fields.labels).length === 0,
      assignee: ({ fields }) => namesOf(fields.assignees).length === 0,
      milestone: (item) => !milestoneOf(item),
    }),
    label(value) {
      const any = (value.match(/(?:"[^"]*"|[^,])+/g) ?? []).map(label);
      return (item) => any.some((fits) => fits(item));
    },
    milestone: among((item) => [milestoneOf(item)?.fields.title]),
    author: among((item) => [authorOf(item)]),
    assignee: among(({ fields }) => namesOf(fields.assignees)),
    commenter: among(authorsOf()),
    mentions: mentioning,
    involves(value) {
      const takesPart = among((item) => [
        authorOf(item),
        ...namesOf(item.fields.assignees),
        ...authorsOf()(item),
      ])(value);
      return (item) => takesPart(item) || mentioning(value)(item);
    },
    'reviewed-by': among(authorsOf('review')),
    'review-requested': among(({ fields }) => namesOf(fields.reviewers)),
    review: oneOf({
      none: (item) => isPull(item) && verdicts(item).length === 0,
      approved: (item) =>
        verdicts(item).includes('APPROVED') && !verdicts(item).includes('CHANGES_REQUESTED'),
      changes_requested: (item) => verdicts(item).includes('CHANGES_REQUESTED'),
    }),
    head: startsWith('head'),
    base: startsWith('base'),
    comments: byNumber((item) => commentCount(context, item)),
    created: byTime(createdAt),
    updated: byTime(updatedAt),
    closed: byTime(closedAt),
    merged: byTime(mergedAt),
  };
}

export const ISSUE_SEARCH_ROUTES: RouteTable<Context> = {
  'GET /search/issues': (context) =>
    answerSearch(context, {
      items: Tracker.of(context.store).items.toReversed(),
      read: stemsOf,
      places: {
        title: (item) => [wordsIn(item).title, ` ${numberOf(item)} `],
        body: (item) => [wordsIn(item).body],
        comments: ({ id }) => context.store.childrenOf(id).map((remark) => wordsIn(remark).body),
      },
      qualifiers: qualifiersOf(context),
      sorts: { ...BY_TIME, comments: (item) => commentCount(context, item) },
      show: (item) => showIssue(context, item),
      more: { search_type: 'lexical' },
    }),
};
