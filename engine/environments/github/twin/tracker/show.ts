import type { StoredRecord } from '#shared/records.ts';
import { DEFAULT_LABELS } from '../../default-labels.ts';
import { apiUrl, nodeId, showUser, siteUrl } from '../code/show.ts';
import type { Context } from '../context.ts';
import { numericId, OWNER } from '../protocol.ts';
import {
  authorOf,
  closedAt,
  createdAt,
  idOf,
  isOpen,
  mergedAt,
  namesOf,
  numberOf,
  stateOf,
  Tracker,
  textOf,
  updatedAt,
} from './tracker.ts';

/** What GitHub gives a label that is made by being used. */
export const PLAIN_COLOR = 'ededed';

export const pageOf = (context: Context, item: StoredRecord): string =>
  siteUrl(context, `/${item.kind === 'pull' ? 'pull' : 'issues'}/${numberOf(item)}`);

export function showIds(prefix: string, record: StoredRecord) {
  const id = idOf(record);
  return { id, node_id: nodeId(prefix, id) };
}

export const showTimes = (record: StoredRecord) => ({
  created_at: createdAt(record),
  updated_at: updatedAt(record),
});

export function showAuthor(context: Context, record: StoredRecord) {
  const login = authorOf(record);
  return {
    user: showUser(context, login),
    author_association: record.meta?.author_association ?? (login === OWNER ? 'OWNER' : 'NONE'),
  };
}

/** By its name, which is how items hold their labels. */
export function showLabel(context: Context, name: string) {
  const label = Tracker.of(context.store).label(name);
  const id = label ? idOf(label) : numericId(name);
  return {
    id,
    node_id: nodeId('LA', id),
    url: apiUrl(context, `/labels/${encodeURIComponent(name)}`),
    name,
    color: textOf(label?.fields.color) || PLAIN_COLOR,
    default: DEFAULT_LABELS.some((usual) => usual.name === name),
    description: textOf(label?.fields.description) || null,
    archived_at: null,
    archived_by: null,
  };
}

export const showLabels = (context: Context, { fields }: StoredRecord) =>
  namesOf(fields.labels).map((name) => showLabel(context, name));

export function showMilestone(context: Context, milestone: StoredRecord) {
  const { fields } = milestone;
  const number = numberOf(milestone);
  const members = Tracker.of(context.store).membersOf(milestone);
  const open = members.filter(isOpen).length;
  return {
    url: apiUrl(context, `/milestones/${number}`),
    html_url: siteUrl(context, `/milestone/${number}`),
    labels_url: apiUrl(context, `/milestones/${number}/labels`),
    ...showIds('MI', milestone),
    number,
    title: textOf(fields.title),
    description: textOf(fields.description) || null,
    creator: showUser(context, authorOf(milestone)),
    open_issues: open,
    closed_issues: members.length - open,
    state: stateOf(milestone),
    ...showTimes(milestone),
    due_on: fields.due_on ? `${fields.due_on}T00:00:00Z` : null,
    closed_at: closedAt(milestone),
  };
}

/** What an issue and a pull request both have. */
export function showItem(context: Context, item: StoredRecord) {
  const { fields, meta } = item;
  const assignees = namesOf(fields.assignees).map((login) => showUser(context, login));
  const milestone = Tracker.of(context.store).target(fields.milestone);
  return {
    html_url: pageOf(context, item),
    comments_url: apiUrl(context, `/issues/${numberOf(item)}/comments`),
    number: numberOf(item),
    title: textOf(fields.title),
    body: textOf(fields.body) || null,
    state: stateOf(item),
    ...showAuthor(context, item),
    labels: showLabels(context, item),
    assignee: assignees[0] ?? null,
    assignees,
    milestone: milestone ? showMilestone(context, milestone) : null,
    locked: meta?.locked === true,
    active_lock_reason: null,
    ...showTimes(item),
    closed_at: closedAt(item),
  };
}

export const commentCount = ({ store }: Context, { id }: StoredRecord): number =>
  store.childrenOf(id, 'comment').length;

/** A mutator may change the state and leave the reason. */
export function reasonOf(item: StoredRecord): string | null {
  const reason = textOf(item.fields.state_reason);
  if (item.kind === 'pull') return null;
  if (isOpen(item)) return reason === 'reopened' ? reason : null;
  return reason && reason !== 'reopened' ? reason : 'completed';
}

export function showIssue(context: Context, item: StoredRecord) {
  const url = apiUrl(context, `/issues/${numberOf(item)}`);
  const closer = !isOpen(item) && textOf(item.meta?.closed_by);
  return {
    url,
    repository_url: apiUrl(context),
    labels_url: `${url}/labels{/name}`,
    events_url: `${url}/events`,
    timeline_url: `${url}/timeline`,
    ...showIds(item.kind === 'pull' ? 'PR' : 'I', item),
    ...showItem(context, item),
    comments: commentCount(context, item),
    state_reason: reasonOf(item),
    closed_by: closer ? showUser(context, closer) : null,
    performed_via_github_app: null,
    ...(item.kind === 'pull' ? pullPart(context, item) : familyPart(context, item)),
  };
}

function pullPart(context: Context, pull: StoredRecord) {
  const page = pageOf(context, pull);
  return {
    draft: pull.fields.draft === true,
    pull_request: {
      url: apiUrl(context, `/pulls/${numberOf(pull)}`),
      html_url: page,
      diff_url: `${page}.diff`,
      patch_url: `${page}.patch`,
      merged_at: mergedAt(pull),
    },
  };
}

function familyPart(context: Context, issue: StoredRecord) {
  const tracker = Tracker.of(context.store);
  const [parent, children] = [tracker.target(issue.fields.parent), tracker.membersOf(issue)];
  const [total, completed] = [children.length, children.filter((child) => !isOpen(child)).length];
  return {
    sub_issues_summary: {
      total,
      completed,
      percent_completed: total && Math.floor((100 * completed) / total),
    },
    ...(parent && { parent_issue_url: apiUrl(context, `/issues/${numberOf(parent)}`) }),
  };
}

export function showComment(context: Context, comment: StoredRecord) {
  const item = context.store.get(textOf(comment.parent));
  return {
    url: apiUrl(context, `/issues/comments/${idOf(comment)}`),
    html_url: `${pageOf(context, item)}#issuecomment-${idOf(comment)}`,
    issue_url: apiUrl(context, `/issues/${numberOf(item)}`),
    ...showIds('IC', comment),
    body: textOf(comment.fields.body),
    ...showAuthor(context, comment),
    ...showTimes(comment),
    performed_via_github_app: null,
  };
}
