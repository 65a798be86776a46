import type { StoredRecord } from '#shared/records.ts';
import { apiUrl } from '../../code/show.ts';
import type { Context } from '../../context.ts';
import { namedEnds } from '../pulls/ends.ts';
import { showLinks } from '../pulls/show.ts';
import { pageOf, showAuthor, showIds, showTimes } from '../show.ts';
import { createdAt, idOf, numberOf, textOf } from '../tracker.ts';
import { isPending } from './records.ts';

/** What a review and a review comment both have. */
function showRemark(
  context: Context,
  record: StoredRecord,
  anchor: string,
  links: Record<string, string> = {},
) {
  const pull = context.store.get(textOf(record.parent));
  const html = `${pageOf(context, pull)}#${anchor}${idOf(record)}`;
  const pull_request = apiUrl(context, `/pulls/${numberOf(pull)}`);
  return {
    ...showAuthor(context, record),
    body: textOf(record.fields.body),
    commit_id: record.meta?.commit_id ?? namedEnds(context)(pull).head,
    html_url: html,
    pull_request_url: pull_request,
    _links: showLinks({ ...links, html, pull_request }),
  };
}

export function showReview(context: Context, review: StoredRecord): object {
  return {
    ...showIds('PRR', review),
    ...showRemark(context, review, 'pullrequestreview-'),
    state: textOf(review.fields.state),
    ...(!isPending(review) && { submitted_at: review.meta?.submitted_at ?? createdAt(review) }),
  };
}

/** It stays where it was written, whatever is pushed later. */
export function showReviewComment(context: Context, comment: StoredRecord): Record<string, unknown> {
  const { fields, meta = {} } = comment;
  const url = apiUrl(context, `/pulls/comments/${idOf(comment)}`);
  const shared = showRemark(context, comment, 'discussion_r', { self: url });
  const [hunk, isOnFile] = [textOf(meta.diff_hunk), meta.subject_type === 'file'];
  // A hunk ends at its comment's line.
  const position = meta.position ?? Math.max(1, hunk.split('\n').length - 1);
  const line = Number(fields.line) || null;
  return {
    url,
    pull_request_review_id: meta.pull_request_review_id ?? null,
    ...showIds('PRRC', comment),
    ...shared,
    ...showTimes(comment),
    path: textOf(fields.path),
    diff_hunk: hunk,
    original_commit_id: shared.commit_id,
    position: line || isOnFile ? position : null,
    original_position: position,
    line,
    original_line: line,
    side: meta.side ?? 'RIGHT',
    start_line: meta.start_line ?? null,
    original_start_line: meta.start_line ?? null,
    start_side: meta.start_side ?? null,
    subject_type: isOnFile ? 'file' : 'line',
    ...(meta.in_reply_to_id !== undefined && { in_reply_to_id: meta.in_reply_to_id }),
  };
}
