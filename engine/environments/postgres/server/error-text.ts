import type pg from 'pg';

/** libpq shows this much of a line, and keeps this much after the fault where it can. */
const SHOWN = 60;
const AFTER = 10;

/** An error as libpq words it, with the line at fault and a mark under the place. */
export function errorText(error: pg.DatabaseError, sql: string): string {
  const { message, position, internalPosition, internalQuery = '' } = error;
  const place = position
    ? pointAt(sql, position)
    : internalPosition && pointAt(internalQuery, internalPosition);
  const notes = Object.entries({
    DETAIL: error.detail,
    HINT: error.hint,
    QUERY: internalQuery,
    CONTEXT: error.where,
  })
    .filter(([, text]) => text)
    .map(([label, text]) => `${label}:  ${text}`);
  return [message, ...(place ? [place] : []), ...notes].join('\n');
}

function pointAt(sql: string, position: string): string {
  const before = [...sql]
    .slice(0, Number(position) - 1)
    .join('')
    .split(/\r\n?|\n/);
  const line = [...(sql.split(/\r\n?|\n/)[before.length - 1] ?? '').replaceAll('\t', ' ')];
  const column = [...(before.at(-1) ?? '')].length;
  const end = Math.min(line.length, Math.max(SHOWN, column + AFTER));
  const start = Math.max(0, end - SHOWN);
  const label = `LINE ${before.length}: ${start > 0 ? '...' : ''}`;
  const shown = line.slice(start, end).join('') + (end < line.length ? '...' : '');
  return `${label}${shown}\n${' '.repeat(label.length + column - start)}^`;
}
