import type { StoredRecord } from '#shared/records.ts';
import type { RecordTree } from '../../shapes/records/record-tree.ts';
import { OWNER } from '../twin/protocol.ts';
import { authorOf, numberOf } from '../twin/tracker/tracker.ts';
import type { Comment, Issue, Pull, Template } from './files.ts';
import { unmaskMentions, withoutByline } from './texts.ts';

/** Issues, then pull requests, each by number. */
export const itemsOf = ({ records }: RecordTree): StoredRecord[] =>
  ['issue', 'pull'].flatMap((kind) =>
    records.childrenOf(records.root.id, kind).sort((a, b) => numberOf(a) - numberOf(b)),
  );

/** The set-up would open a closed pull request again, or fail to make it. */
export const carriedItems = (tree: RecordTree): StoredRecord[] =>
  itemsOf(tree).filter(({ kind, fields }) => kind === 'issue' || fields.state === 'open');

/** The template from which MCPMark's set-up makes the nearest thing to this state. What it has rewritten is undone. */
export function templateOf(tree: RecordTree): Template {
  const { root } = tree.records;
  const items = carriedItems(tree);
  const issues = items.filter(({ kind }) => kind === 'issue').map((issue) => issueOf(tree, issue));
  const pulls = items.filter(({ kind }) => kind === 'pull').map((pull) => pullOf(tree, pull));
  const branch = String(root.fields.default_branch);
  const heads = [...new Set([branch, ...pulls.flatMap(({ head, base }) => [head, base])])];
  const meta = {
    owner: OWNER,
    repo: String(root.meta?.name),
    default_branch: branch,
    pr_head_refs: heads.sort(),
  };
  return { meta, issues, pulls };
}

function issueOf(tree: RecordTree, issue: StoredRecord): Issue {
  const { state, labels } = issue.fields;
  return {
    ...headOf(issue),
    state: state === 'closed' ? state : 'open',
    labels: Array.isArray(labels) ? labels.map(String) : [],
    comments: remarksOn(tree, issue).map(({ comment }) => comment),
  };
}

/** A fork's branch is in the repository already, and its note in the body. */
function pullOf(tree: RecordTree, pull: StoredRecord): Pull {
  const remarks = remarksOn(tree, pull);
  return {
    ...headOf(pull),
    head: String(pull.fields.head),
    base: String(pull.fields.base),
    is_from_fork: false,
    comments: remarks.filter(({ isReview }) => !isReview).map(({ comment }) => comment),
    review_comments: remarks.filter(({ isReview }) => isReview).map(({ comment }) => comment),
  };
}

const headOf = (item: StoredRecord): Pick<Issue, 'number' | 'title' | 'body'> => ({
  number: numberOf(item),
  title: String(item.fields.title),
  body: unmaskMentions(String(item.fields.body ?? '')),
});

function remarksOn({ records }: RecordTree, item: StoredRecord): { comment: Comment; isReview: boolean }[] {
  return ['comment', 'review-comment'].flatMap((kind) =>
    records.childrenOf(item.id, kind).map((record) => {
      const body = String(record.fields.body);
      const comment = { user: authorOf(record), body: unmaskMentions(body) };
      return withoutByline(body) ?? { comment, isReview: kind !== 'comment' };
    }),
  );
}
