import type { z } from 'zod';
import { sha256 } from '../../../support/hash.ts';
import { Refusal, type TwinReply, type TwinRequest } from '../../twin/twin.ts';

/** The account that owns every sandbox's repository, and as which every client acts. */
export const OWNER = 'sandbox-owner';

const DOCS = 'https://docs.github.com/rest';
const PER_PAGE = { usual: 30, most: 100 };

export const errorBody = (status: number, message: string, more?: object): object => ({
  message,
  ...more,
  documentation_url: DOCS,
  status: String(status),
});

export const refusal = (status: number, message: string, more?: object): Refusal =>
  new Refusal(status, errorBody(status, message, more));

export const notFound = (): Refusal => refusal(404, 'Not Found');

export const invalid = (error: {
  resource: string;
  field?: string;
  code: string;
  message?: string;
}): Refusal => refusal(422, 'Validation Failed', { errors: [error] });

/** One page of a list, with its Link header. Only that page's items are shown, since that is the costly part. */
export function paged<T>(
  { url }: TwinRequest,
  all: readonly T[],
  show: (item: T) => unknown,
  sizes = PER_PAGE,
): TwinReply & { body: unknown[] } {
  const asked = (name: string): number => Math.max(0, Math.floor(Number(url.searchParams.get(name)) || 0));
  const size = Math.min(sizes.most, asked('per_page') || sizes.usual);
  const [page, last] = [asked('page') || 1, Math.ceil(all.length / size)];
  const links = Object.entries({
    ...(page > 1 && { prev: page - 1 }),
    ...(page < last && { next: page + 1, last }),
    ...(page > 1 && { first: 1 }),
  }).map(([relation, number]) => {
    const target = new URL(url);
    target.searchParams.set('page', String(number));
    return `<${target}>; rel="${relation}"`;
  });
  return {
    headers: links.length > 0 ? { link: links.join(', ') } : {},
    body: all.slice((page - 1) * size, page * size).map(show),
  };
}

/** A request's body, or the refusal that GitHub gives one of the wrong shape. */
export function parseBody<Body>(schema: z.ZodType<Body>, body: unknown): Body {
  const { data, error } = schema.safeParse(body, { reportInput: true });
  if (!error) return data;
  const faults = error.issues.map(({ path, input, ...issue }) =>
    input === undefined
      ? `"${String(path.at(-1))}" wasn't supplied.`
      : `For 'properties/${path.join('/')}', ${JSON.stringify(input)} is not ${issue.code === 'invalid_type' ? `of the type ${issue.expected}` : 'allowed'}.`,
  );
  throw refusal(422, `Invalid request.\n\n${faults.join('\n')}`);
}

/** The API's id for what has only a name here. */
export const numericId = (name: string): number => Number.parseInt(sha256(name).slice(0, 10), 16);

/** The form that the Accept header asks for, such as "raw" or "diff", or else "json". */
export const formatOf = ({ headers }: TwinRequest): string =>
  /vnd\.github(?:\.v3)?\.(raw|object|html|diff|patch|sha)\b/.exec(headers.accept ?? '')?.[1] ?? 'json';

export const inFormat = (format: string, body: Buffer): TwinReply => ({
  headers: { 'content-type': `application/vnd.github.${format}; charset=utf-8` },
  body,
});

/** `paged`, for items that take a wait to show. */
export async function pagedLater<T>(
  request: TwinRequest,
  all: readonly T[],
  show: (item: T) => Promise<unknown>,
): Promise<TwinReply> {
  const page = paged(request, all, show);
  return { ...page, body: await Promise.all(page.body) };
}

/** A time in a query, which is in UTC unless it names a zone. A plus that was not escaped arrives as a space. */
export const parseTime = (text: string): Date =>
  new Date(text.replace(/(T[\d:.]+) (\d\d:\d\d)$/, '$1+$2').replace(/\d[T ]\d\d:[\d:.]+$/, '$&Z'));
