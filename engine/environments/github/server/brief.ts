/** The short forms in which some tools give the API's replies. */

export interface User {
  login: string;
  id: number;
  html_url: string;
  avatar_url: string;
}

export interface Linked {
  id: number;
  html_url: string;
}

type Signature = Record<'name' | 'email' | 'date', string>;

export interface Commit {
  sha: string;
  html_url: string;
  commit: { message: string; author?: Signature; committer?: Signature };
  author?: User;
  committer?: User;
  stats?: object;
  files?: object[];
}

/** These fields, but for those that are "", 0 or false. */
const filled = (source: object, ...fields: string[]): object =>
  Object.fromEntries(Object.entries(source).filter(([name, value]) => value && fields.includes(name)));

export const briefLink = ({ id, html_url }: Linked): object => ({ id: String(id), url: html_url });

export const briefUser = ({ login, id, html_url, avatar_url }: User): object => ({
  login,
  id,
  profile_url: html_url,
  avatar_url,
});

export function briefCommit(full: Commit, withChanges = false): object {
  const { sha, html_url, commit, author, committer, stats, files } = full;
  return {
    sha,
    html_url,
    commit: { message: commit.message, author: commit.author, committer: commit.committer },
    author: author && briefUser(author),
    committer: committer && briefUser(committer),
    ...(withChanges && {
      stats: stats && filled(stats, 'additions', 'deletions', 'total'),
      files: files?.map((file) => filled(file, 'filename', 'status', 'additions', 'deletions', 'changes')),
    }),
  };
}

export const briefRepository = (repository: object): object => ({
  ...filled(repository, 'id', 'name', 'full_name', 'description', 'html_url', 'language', 'topics'),
  ...filled(repository, 'created_at', 'updated_at', 'default_branch'),
  ...orElse(repository, 0, 'stargazers_count', 'forks_count', 'open_issues_count'),
  ...orElse(repository, false, 'private', 'fork', 'archived'),
});

export const briefProfile = (user: User): object => ({
  ...briefUser(user),
  details: {
    ...filled(user, 'name', 'company', 'blog', 'location', 'email', 'hireable', 'bio', 'twitter_username'),
    ...orElse(user, 0, 'public_repos', 'public_gists', 'followers', 'following'),
    ...filled(
      user,
      'created_at',
      'updated_at',
      'private_gists',
      'total_private_repos',
      'owned_private_repos',
    ),
  },
});

const orElse = (source: object, blank: 0 | false, ...fields: string[]): object => ({
  ...Object.fromEntries(fields.map((name) => [name, blank])),
  ...filled(source, ...fields),
});
