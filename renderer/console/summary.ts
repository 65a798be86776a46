import type { Arguments } from '#shared/calls.ts';
import { isObject } from './schema.ts';

const MOST_CHARACTERS = 200;

/** A value as a person reads it: text as it is, and the rest as JSON. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value, null, 2);

const ID_NAME = /^(owner|repo|after|parent|sha|\w+_id)$/;
const ID = /\{\{|[0-9a-f-]{32}|^\d{7,}$/;

/** What an argument says, without the JSON around it. */
function gistOf([name, value]: [string, unknown]): string {
  if (typeof value === 'boolean') return value ? name : '';
  if (/^(issue_number|pullNumber)$/.test(name)) return `#${value}`;
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join(', ');
  // Rich text lies deep in its JSON.
  const words = [...(JSON.stringify(value) ?? '').matchAll(/"text":\{"content":("(?:[^"\\]|\\.)*")/g)];
  if (words.length > 0) return words.map(([, text = '""']) => JSON.parse(text)).join(', ');
  return name === 'properties' && value ? Object.keys(value).join(', ') : textOf(value);
}

/** A call's arguments in one line. If it names places in the sandbox, those say the most. */
export function summarise(args: Arguments): string {
  // An id, or an owner that is a reference, tells a person nothing.
  const told = Object.entries(args).filter(
    ([name, value]) => !(ID_NAME.test(name) && ID.test(textOf(value))),
  );
  // Code is too long for a line, and what it is given says more.
  if (typeof args.code === 'string' && isObject(args.inputs))
    return Object.values(args.inputs).map(textOf).join(', ').slice(0, MOST_CHARACTERS);
  const isPlace = (value: unknown): value is string =>
    typeof value === 'string' && /^\{\{(root\}\}|\w+\}\}\/.*)$/.test(value);
  const shorten = (place: string): string => place.replace(/^\{\{\w+\}\}\/?/, '') || '/';
  const places = told.flatMap(([, value]) => {
    const found = [value].flat().filter(isPlace);
    return found.length > 0 ? [found.map(shorten).join(', ')] : [];
  });
  const line = places.length > 0 ? places.join(' → ') : told.map(gistOf).filter(Boolean).join(', ');
  return line.replace(/\s+/g, ' ').slice(0, MOST_CHARACTERS);
}
