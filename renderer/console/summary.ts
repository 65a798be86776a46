import type { Arguments } from '#shared/calls.ts';

const MOST_CHARACTERS = 200;

/** A value as a person reads it: text as it is, and the rest as JSON. */
export const textOf = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value, null, 2);

/** A call's arguments in one line. If it names places in the sandbox, those say the most. */
export function summarise(args: Arguments): string {
  const values = Object.values(args);
  const isPlace = (value: unknown): value is string =>
    typeof value === 'string' && /^\{\{\w+\}\}(\/.*)?$/.test(value);
  const shorten = (place: string): string => place.replace(/^\{\{\w+\}\}\/?/, '') || '/';
  const places = values.flatMap((value) => {
    const found = [value].flat().filter(isPlace);
    return found.length > 0 ? [found.map(shorten).join(', ')] : [];
  });
  const line = places.length > 0 ? places.join(' → ') : values.map(textOf).join(', ');
  return line.replace(/\s+/g, ' ').slice(0, MOST_CHARACTERS);
}

export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds >= 60) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return ms < 1000 ? `${Math.max(1, Math.round(ms))} ms` : `${(ms / 1000).toFixed(1)} s`;
}
