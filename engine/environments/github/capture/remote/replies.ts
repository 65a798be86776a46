import { z } from 'zod';

// What is read of each of the API's replies.

const Text = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
const Time = z.string().nullish();
const Account = z.object({ login: z.string() });
/** GitHub shows a deleted account as "ghost". */
const Login = Account.nullish().transform((account) => account?.login ?? 'ghost');
const Logins = z
  .array(Account)
  .nullish()
  .transform((accounts) => (accounts ?? []).map(({ login }) => login).sort());

export const Repository = z.object({
  name: z.string().regex(/^[\w.-]+$/),
  full_name: z.string().regex(/^[\w.-]+\/[\w.-]+$/),
  description: Text,
  default_branch: z.string(),
  has_pull_requests: z.boolean().nullish(),
});

export type Repository = z.infer<typeof Repository>;

export const Label = z.object({ id: z.int(), name: z.string(), color: z.string(), description: Text });

export const Milestone = z.object({
  id: z.int(),
  number: z.int(),
  title: z.string(),
  description: Text,
  state: z.enum(['open', 'closed']),
  due_on: Time,
  creator: Login,
  created_at: Time,
  updated_at: Time,
  closed_at: Time,
});

export const Comment = z.object({
  id: z.int(),
  body: Text,
  user: Login,
  author_association: z.string().optional(),
  created_at: Time,
  updated_at: Time,
});

const Item = Comment.extend({
  number: z.int(),
  title: z.string(),
  state: z.enum(['open', 'closed']),
  labels: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])),
  assignees: Logins,
  milestone: z.object({ number: z.int() }).nullish(),
  locked: z.boolean().optional(),
  closed_at: Time,
});
export type Item = z.infer<typeof Item>;

export const Issue = Item.extend({
  state_reason: z.string().nullish(),
  comments: z.int(),
  closed_by: Account.nullish(),
  /** The list of issues has the pull requests too. */
  pull_request: z.unknown().optional(),
  sub_issues_summary: z.object({ total: z.int() }).nullish(),
});
export type Issue = z.infer<typeof Issue>;

const End = z.object({
  ref: z.string(),
  sha: z.string(),
  user: Account.nullish(),
  /** Null once a fork is deleted. */
  repo: z.object({ full_name: z.string() }).nullish(),
});

export const Pull = Item.extend({
  draft: z.boolean().default(false),
  merged_at: Time,
  merge_commit_sha: z.string().nullish(),
  requested_reviewers: Logins,
  head: End,
  base: End,
});
export type Pull = z.infer<typeof Pull>;

export const Review = z.object({
  id: z.int(),
  state: z.string(),
  body: Text,
  user: Login,
  author_association: z.string().optional(),
  commit_id: z.string().nullish(),
  submitted_at: Time,
});

export const ReviewComment = Comment.extend({
  path: z.string(),
  line: z.int().nullish(),
  position: z.int().nullish(),
  side: z.string().nullish(),
  start_line: z.int().nullish(),
  start_side: z.string().nullish(),
  subject_type: z.string().nullish(),
  diff_hunk: z.string().nullish(),
  commit_id: z.string().nullish(),
  in_reply_to_id: z.int().nullish(),
  pull_request_review_id: z.int().nullish(),
});

export const Release = z.object({
  id: z.int(),
  tag_name: z.string(),
  target_commitish: z.string().optional(),
  name: Text,
  body: Text,
  draft: z.boolean(),
  prerelease: z.boolean(),
  author: Login,
  created_at: Time,
  published_at: Time,
  assets: z.array(z.unknown()).default([]),
});

/** An address that belongs to no account has null, or an empty object. */
const Owner = Account.partial().nullish();
const Signature = z.object({ email: z.string().optional() }).nullish();
export const Commit = z.object({
  sha: z.string(),
  author: Owner,
  committer: Owner,
  commit: z.object({ author: Signature, committer: Signature }),
});
