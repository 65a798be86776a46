import type { Faker } from '@faker-js/faker';
import type { Fill } from '#shared/persona.ts';

const TIME = /^(\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?)?)(\d*(?:Z|[+-]\d\d:?\d\d)?)$/;
export const MINUTE = 60_000;
const DAY_MINUTES = 1440;
const ATTEMPTS = 500;

/** What a clock on the wall says, so that no value depends on this machine's zone. NaN for what is no time. */
export function wallTime(text: string): number {
  const [, wall] = TIME.exec(text) ?? [];
  return wall ? Date.parse(wall.length > 10 ? `${wall.replace(' ', 'T')}Z` : wall) : Number.NaN;
}

export const isTime = (value: unknown): value is string =>
  typeof value === 'string' && !Number.isNaN(wallTime(value));

/** With the precision and the zone of `model`. */
export function writtenLike(time: number, model: string): string {
  const [, wall = '', zone = ''] = TIME.exec(model) ?? [];
  const written = new Date(time).toISOString().slice(0, wall.length);
  return (wall.includes(' ') ? written.replace('T', ' ') : written) + zone;
}

/** Undefined if the span has no such time. */
export function drawTime(fill: Extract<Fill, { by: 'time' }>, faker: Faker): string | undefined {
  const { within, workingHours } = fill;
  const isDate = within[0].length === 10;
  const step = (fill.everyMinutes ?? (isDate ? DAY_MINUTES : 1)) * MINUTE;
  const [min, max] = [Math.ceil(wallTime(within[0]) / step), Math.floor(wallTime(within[1]) / step)];
  // The span holds no whole minute, and nothing asks for one.
  if (min > max && !fill.everyMinutes && !workingHours && wallTime(within[0]) <= wallTime(within[1]))
    return within[0];
  for (let attempt = 0; attempt < ATTEMPTS && min <= max; attempt++) {
    const time = new Date(faker.number.int({ min, max }) * step);
    const [from, until] = workingHours ?? [];
    const isAtWork = isDate || (time.getUTCHours() >= (from ?? 0) && time.getUTCHours() < (until ?? 24));
    if (!workingHours || (isAtWork && time.getUTCDay() % 6 !== 0))
      return writtenLike(time.getTime(), within[0]);
  }
  return undefined;
}
