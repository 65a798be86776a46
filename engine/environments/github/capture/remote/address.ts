import { badInput } from '#shared/errors.ts';

export const TOKEN = 'GITHUB_TOKEN';
/** Names the server that the token is for, as it does in GitHub Actions. */
export const TOKEN_SERVER = 'GITHUB_SERVER_URL';
const GITHUB_COM = 'https://github.com';
/** GitHub's own sites have their API on another host. An Enterprise Server has it under a path. */
const HOSTED = /^https:\/\/(github|[\w-]+\.ghe)\.com$/;

/** How many of the newest are taken. With these, a capture fits into one hour's 5,000 requests. */
const USUAL_BOUNDS = { issues: 2000, pulls: 500, branches: 50 };
export type Bounds = typeof USUAL_BOUNDS;

export interface Address {
  /** Such as "https://github.com". */
  site: string;
  api: string;
  /** Such as "owner/repo". */
  fullName: string;
  bounds: Bounds;
  /** It has no user or password, and so can be shown and stored. */
  shown: string;
  /** What stood in the URL, before its host. */
  token?: string;
}

const SSH = /^(?:ssh:\/\/)?git@([^:/]+)[:/]/;
const BARE = /^(www\.)?github\.com\//i;

const unquoted = (typed: string): string => typed.trim().replace(/^(["'<])(.*)["'>]$/, '$2');

export const isAddress = (typed: string): boolean =>
  [/^https?:\/\//i, SSH, BARE].some((form) => form.test(unquoted(typed)));

/** Takes what the site's address bar or its Code button gives. */
export function parseAddress(typed: string): Address {
  const url = URL.parse(unquoted(typed).replace(SSH, 'https://$1/').replace(BARE, `${GITHUB_COM}/`));
  const [, owner, repo] =
    /^(?:\/api\/v3)?(?:\/repos(?=\/[^/]+\/[^/]))?\/([\w.-]+)\/([\w.-]+?)(?:\.git)?(?:\/|$)/.exec(
      url?.pathname ?? '',
    ) ?? [];
  // The text may hold a token, so it is not repeated.
  if (!url || !owner)
    throw badInput(`That URL names no repository. Give one such as ${GITHUB_COM}/OWNER/REPO.`);
  const site = /^((www|api)\.)?github\.com$/.test(url.host) ? GITHUB_COM : url.origin;
  const token = url.password || (url.username.length >= 40 ? url.username : undefined);
  if (token && !isPrivate(site)) throw badInput(`A token would travel to ${site} unencrypted. Use https.`);

  const asked = [...url.searchParams].filter(([name]) => Object.hasOwn(USUAL_BOUNDS, name));
  const [wrong] = asked.find(([, value]) => !/^\d+$/.test(value)) ?? [];
  if (wrong) throw badInput(`In that URL, "${wrong}" must be a whole number, as in ?${wrong}=50.`);
  return {
    site,
    api: HOSTED.test(site) ? site.replace('//', '//api.') : `${site}/api/v3`,
    fullName: `${owner}/${repo}`,
    bounds: { ...USUAL_BOUNDS, ...Object.fromEntries(asked.map(([name, value]) => [name, Number(value)])) },
    shown: `${site}/${owner}/${repo}${asked.length > 0 ? `?${new URLSearchParams(asked)}` : ''}`,
    token,
  };
}

/** Whether the user's token may go there: to its own server, or to a twin on this machine. */
export function ownsToken(site: string): boolean {
  const own = URL.parse(process.env[TOKEN_SERVER] || GITHUB_COM)?.origin;
  return isLoopback(site) || (site === own && isPrivate(site));
}

const isLoopback = (site: string): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(site).hostname);

const isPrivate = (site: string): boolean => site.startsWith('https:') || isLoopback(site);
