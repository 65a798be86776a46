import type { Fill } from '#shared/persona.ts';
import { canonical, type Fields } from '#shared/records.ts';
import type { Sensitive } from '#shared/scrub.ts';
import type { EntityType } from '#shared/servers.ts';
import { isObject } from '../../../support/json.ts';
import { columnsOf } from './infer-types.ts';
import type { Sanitiser } from './sanitise.ts';
import { isTime, MINUTE, wallTime } from './times.ts';

const MOST_VALUES = 40;
const MOST_CHOICES = 8;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const MADE_UP: Partial<Record<Sensitive, string>> = {
  name: '{{person.firstName}} {{person.lastName}}',
  email: '{{internet.exampleEmail}}',
  phone: '{{phone.number}}',
};

export const distinct = <T>(values: readonly T[]): T[] => [
  ...new Map(values.map((value) => [canonical(value), value])).values(),
];

/** The values of each field, where one inside another is named as "start.time". */
export const flatColumnsOf = (entities: readonly Fields[]): Map<string, unknown[]> =>
  columnsOf(entities.map(flat));

const flat = (fields: Fields): Fields =>
  Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) =>
      isObject(value) &&
      Object.keys(value).length > 0 &&
      Object.keys(value).every((key) => /^[a-z]\w*$/i.test(key))
        ? Object.entries(flat(value)).map(([inner, item]) => [`${name}.${inner}`, item])
        : [[name, value]],
    ),
  );

export const realValues = (column: readonly unknown[], sanitiser: Sanitiser): unknown[] =>
  sanitiser.clean(distinct(column.flat().filter(isPresent)).slice(0, MOST_VALUES));

const isPresent = (value: unknown): boolean => value !== null && value !== undefined;

/** For each field, a way to make values like those that were seen. */
export function inferFills(
  type: Pick<EntityType, 'key' | 'title' | 'references'>,
  entities: readonly Fields[],
  sanitiser: Sanitiser,
): Record<string, Fill> {
  const columns = flatColumnsOf(entities);
  const fills: Record<string, Fill> = {};
  for (const [name, column] of columns) {
    const present = column.filter(isPresent);
    if (present.length === 0 && [...columns.keys()].some((other) => other.startsWith(`${name}.`))) continue;
    const values = present.flat();
    const lengths = present.filter(Array.isArray).map(({ length }) => length);
    const fill = ((): Fill => {
      if (type.references[name]) return { by: 'reference' };
      if (values.length === 0) return { by: 'enumeration', values: [present[0] ?? null] };
      if (name === type.key && name !== type.title) return idsLike(values);
      if (values.every(isTime)) return timesLike(name, values, columns);
      return valuesLike(values, name === type.title, fills[type.title], sanitiser, type.title);
    })();
    const chance = Math.round((100 * present.length) / column.length) / 100;
    fills[name] = {
      ...fill,
      ...(lengths.length > 0 && (values.length > 0 || fill.by === 'reference') && { count: spanOf(lengths) }),
      ...(chance < 1 && ![type.key, type.title].includes(name) && { chance }),
    };
  }
  return fills;
}

const spanOf = (numbers: number[]): [number, number] => [
  numbers.reduce((a, b) => Math.min(a, b)),
  numbers.reduce((a, b) => Math.max(a, b)),
];

/** Of the same form, and never the real ones. */
function idsLike(ids: unknown[]): Fill {
  if (ids.every((id) => typeof id === 'number')) return { by: 'number', within: [1000, 99_999] };
  const texts = ids.map(String);
  if (texts.every((id) => UUID.test(id))) return { by: 'template', text: '{{string.uuid}}' };
  const [first = ''] = texts;
  const [start = ''] = /^([a-z]+[_-]|[a-z]{1,3}(?=\d))/i.exec(first) ?? [];
  const prefix = texts.every((id) => id.startsWith(start)) ? start : '';
  const length = Math.max(6, first.length - prefix.length);
  const rest = texts.every((id) => /^\d+$/.test(id.slice(prefix.length))) ? 'numeric' : 'alphanumeric';
  return { by: 'template', text: `${prefix}{{string.${rest}(${length})}}` };
}

function timesLike(name: string, times: string[], columns: Map<string, unknown[]>): Fill {
  const own = columns.get(name) ?? [];
  // An end comes soon after its start, and an update after the creation.
  for (const [other, column] of /end|until|finish|updated|modified/i.test(name) ? columns : []) {
    if (!(/end|until|finish/i.test(name) ? /start|begin|from/i : /created/i).test(other)) continue;
    const gaps = own.map((time, at) => (wallTime(String(time)) - wallTime(String(column[at]))) / MINUTE);
    if (gaps.every((gap) => gap >= 0))
      return { by: 'after', time: `this.${other}`, minutes: distinct(gaps).slice(0, MOST_CHOICES) };
  }
  const sorted = times.toSorted((a, b) => wallTime(a) - wallTime(b));
  const dates = times.map((time) => new Date(wallTime(time)));
  const hours = spanOf(dates.map((date) => date.getUTCHours()));
  const isAtWork = dates.every((date) => date.getUTCDay() % 6 !== 0) && hours[0] >= 6 && hours[1] < 20;
  const everyMinutes = [1440, 60, 30, 15].find((step) =>
    dates.every((date) => +date % (step * MINUTE) === 0),
  );
  return {
    by: 'time',
    within: [sorted[0] ?? '', sorted.at(-1) ?? ''],
    // A single moment has no whole minute in it.
    ...(isAtWork && everyMinutes && { workingHours: [hours[0], hours[1] + 1] }),
    ...(everyMinutes && { everyMinutes }),
  };
}

function valuesLike(
  values: unknown[],
  isTitle: boolean,
  titleFill: Fill | undefined,
  sanitiser: Sanitiser,
  title: string,
): Fill {
  const [kind, ...others] = distinct(
    values.map((value) => typeof value === 'string' && sanitiser.kindOf(value)),
  );
  const text = kind && others.length === 0 && MADE_UP[kind];
  const isPerson = titleFill?.by === 'template' && titleFill.text === MADE_UP.name;
  if (text && kind === 'email' && isPerson)
    return { by: 'template', text: `{{this.${title} | slug}}@example.com` };
  if (text) return { by: 'template', text };
  const kinds = distinct(values);
  const isWord = (value: unknown): boolean => typeof value !== 'string' || value.split(' ').length <= 3;
  if (!isTitle && kinds.length <= MOST_CHOICES && kinds.length < values.length && kinds.every(isWord))
    return { by: 'enumeration', values: sanitiser.clean(kinds) };
  if (values.every((value) => typeof value === 'number'))
    return {
      by: 'number',
      within: spanOf(values),
      ...(!values.every(Number.isInteger) && { decimals: decimalsOf(values) }),
    };
  return { by: 'real', values: realValues(values, sanitiser) };
}

/** Enough that a narrow span, such as a city's latitudes, has numbers in it. */
function decimalsOf(values: number[]): number {
  const isEnough = (decimals: number): boolean =>
    values.every((value) => Number(value.toFixed(decimals)) === value);
  return [2, 3, 4, 5, 6, 7].find(isEnough) ?? 8;
}
