import type { Records } from '../../shapes/records/store.ts';
import { type Params, Routes } from '../../twin/routes.ts';
import type { TwinReply, TwinRequest } from '../../twin/twin.ts';
import { CODE_ROUTES } from './code/routes.ts';
import type { Context } from './context.ts';
import { notFound, OWNER, refusal } from './protocol.ts';
import type { Repository } from './repository.ts';
import { TRACKER_ROUTES } from './tracker/routes.ts';

/** The tracker's come first, since a ref may hold slashes and so fits almost anything. */
export const ROUTES = new Routes<Context>(...TRACKER_ROUTES, ...CODE_ROUTES);

/** Where a server of one's own has its API, and so where clients that are given a site look for it. */
const API_PREFIX = /^\/api\/v3(?=\/)/;

export function answer(
  request: TwinRequest,
  repository: Repository,
  initial: Records,
): TwinReply | Promise<TwinReply> {
  const { store } = repository;
  const { origin, host, pathname, searchParams: query } = request.url;
  const isRaw = host === 'raw.githubusercontent.com';
  const fullName = `${OWNER}/${store.root.meta?.name}`;
  const where =
    isRaw || host === 'api.github.com'
      ? { api: 'https://api.github.com', site: 'https://github.com', fullName }
      : { api: origin + (API_PREFIX.exec(pathname)?.[0] ?? ''), site: origin, fullName };
  const contextFor = (params: Params): Context => {
    const asked = `${params.owner}/${params.repo?.replace(/\.git$/, '')}`;
    if (params.repo && asked.toLowerCase() !== fullName.toLowerCase()) throw notFound();
    return { request, params, query, body: bodyOf(request), store, initial, repository, where };
  };
  const path = isRaw ? pathname.replace(/^(\/[^/]+){2}/, '$&/raw') : pathname.replace(API_PREFIX, '');
  return ROUTES.handle(request, contextFor, path);
}

function bodyOf({ body, headers }: TwinRequest): Context['body'] {
  if (body.length === 0 || headers['content-type']?.startsWith('application/x-git-')) return {};
  try {
    return Object(JSON.parse(body.toString()));
  } catch {
    throw refusal(400, 'Problems parsing JSON');
  }
}
