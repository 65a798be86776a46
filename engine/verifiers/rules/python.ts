import type { Expectations } from '../draft/expectations.ts';
import { call, enclose, literal } from '../draft/python.ts';
import { type Comparison, type Expected, isCall } from './expected.ts';

const MAX_INLINE_LINES = 30;
const WIDTH = 96;

/** On one line if it fits and has no rows of its own, and otherwise with an item to a line. */
const bracket = (open: string, items: string[], close: string, spread: boolean): string =>
  enclose(open, items, close, spread ? 0 : WIDTH - 12);

function spell(value: Expected, spread = false): string {
  const inner = (item: Expected): string => spell(item);
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return String(value);
  if (typeof value === 'string') return literal(value);
  if (Array.isArray(value)) return bracket('[', value.map(inner), ']', spread && value.length > 1);
  if (isCall(value)) return bracket(`${value.call}(`, value.args.map(inner), ')', false);
  return bracket(
    '{',
    Array.from(value, ([key, item]) => `${literal(key)}: ${spell(item)}`),
    '}',
    false,
  );
}

/** As the helper `thaw` reads it. The calls that it needs are added to `calls`. */
function toJson(value: Expected, calls: Set<string>): unknown {
  const inner = (item: Expected): unknown => toJson(item, calls);
  if (Array.isArray(value)) return value.map(inner);
  if (value instanceof Map) return Object.fromEntries(Array.from(value, ([key, item]) => [key, inner(item)]));
  if (!isCall(value)) return value;
  calls.add(value.call);
  return { [`${value.call}()`]: value.args.map(inner) };
}

/** An expression for a value: spelt out if it is short enough to read, and otherwise from the side file. */
export function express(name: string, value: Expected, expectations: Expectations, inline = true): string {
  const calls = new Set<string>();
  const json = JSON.stringify(toJson(value, calls));
  const [portable = json] = expectations.portable([json]).texts;
  const lines = inline && portable === json ? spell(value, true).split('\n') : [];
  if (lines.length > 0 && lines.length <= MAX_INLINE_LINES && lines.every((line) => line.length <= WIDTH)) {
    return lines.join('\n');
  }
  const frozen = expectations.freeze(name, JSON.parse(portable));
  if (calls.size === 0 && portable === json) return frozen;
  return call('thaw', frozen, `[${[...calls].sort().join(', ')}]`, ...(portable === json ? [] : ['expand']));
}

export const optionsOf = ({ options }: Comparison): string[] =>
  Object.entries(options).map(([name, value]) => `${name}=${spell(value)}`);
