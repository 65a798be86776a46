import { isDeepStrictEqual } from 'node:util';
import type { DraftedCheck, Expectations } from '../../../../verifiers/draft/expectations.ts';
import { call, enclose, literal } from '../../../../verifiers/draft/python.ts';
import { shortName } from './scene.ts';

/** The check that some demands make up. Its first path is its subject, and its name holds no free name. */
export type Heading = Omit<DraftedCheck, 'body'>;

/** One call of a helper. Its arguments are plain values, and one that is undefined is left out. */
export interface Demand {
  heading: Heading;
  helper: string;
  args: unknown[];
  options: Record<string, unknown>;
}

const MAX_INLINE_ITEMS = 12;
const MAX_INLINE_WIDTH = 94;

export const demand = (heading: Heading, helper: string, args: unknown[], options = {}): Demand => ({
  heading,
  helper,
  args,
  options: Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
});

/** What all honest ways meet is demanded. Where they differ any will do, and what one does without is free. */
export function checksOf(own: Demand[], others: Demand[][], expectations: Expectations): DraftedCheck[] {
  const headings = new Map(own.map(({ heading }) => [heading.name, heading]));
  return [...headings.values()].flatMap((heading) => {
    const ways = [own, ...others].map((way) => way.filter((each) => each.heading.name === heading.name));
    const isCommon = (one: Demand): boolean => ways.every((way) => way.some((each) => isSame(one, each)));
    const rests = ways.map((way) => way.filter((each) => !isCommon(each)));
    const code = (each: Demand): string => toCall(each, expectations);
    const body = (ways[0] ?? []).filter(isCommon).map(code);
    if (rests.every((rest) => rest.length > 0)) {
      const lambdas = rests
        .map((rest) => rest.map(code))
        .map((calls) => `lambda: ${calls.length > 1 ? list(calls) : calls}`);
      body.push(call('expect_either', ...new Set(lambdas)));
    }
    const paths = [...new Set(ways[0]?.flatMap((each) => each.heading.paths ?? []))];
    return body.length > 0
      ? [{ ...heading, paths, subject: shortName(heading.paths?.[0] ?? ''), body: [...new Set(body)] }]
      : [];
  });
}

const isSame = (a: Demand, b: Demand): boolean => isDeepStrictEqual(meaningOf(a), meaningOf(b));

/** The key of `expect_rows` only words its message. */
const meaningOf = ({ helper, args, options }: Demand): unknown[] => [
  helper,
  args,
  helper === 'expect_rows' ? { ...options, key: 0 } : options,
];

function toCall({ heading, helper, args, options }: Demand, expectations: Expectations): string {
  const code = (value: unknown): string => spell(value, heading.name, expectations);
  return call(
    helper,
    ...args.map(code),
    ...Object.entries(options).map(([name, value]) => `${name}=${code(value)}`),
  );
}

/** A value is spelt out in the script if it is short enough to read there. */
export function spell(value: unknown, words: string, expectations: Expectations): string {
  const code = toPython(value);
  const lines = code.split('\n');
  const short =
    lines.length <= MAX_INLINE_ITEMS + 2 && lines.every((line) => line.length <= MAX_INLINE_WIDTH);
  return short ? code : expectations.freeze(words, value);
}

function toPython(value: unknown): string {
  if (typeof value === 'string') return literal(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null || value === undefined) return 'None';
  if (Array.isArray(value)) return list(value.map(toPython));
  if (typeof value !== 'object') return String(value);
  return list(
    Object.entries(value).map(([key, each]) => `${literal(key)}: ${toPython(each)}`),
    '{}',
  );
}

const list = (items: string[], [open = '', close = ''] = '[]'): string =>
  enclose(open, items, close, MAX_INLINE_WIDTH - 6);
