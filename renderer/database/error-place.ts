const POINTER = /^(LINE (\d+): (?:\.\.\.)?)(.*?)(?:\.\.\.)?\n( *)\^/m;

/** Where in `sql` an error points, as libpq words it: an excerpt of a line, with a caret below. Both count from 0. */
export function placeOfError(message: string, sql: string): { line: number; column: number } | undefined {
  const [, label = '', number, excerpt = '', indent = ''] = POINTER.exec(message) ?? [];
  // With QUERY, the line is one of a function's body.
  if (!number || /^QUERY: /m.test(message)) return undefined;
  const line = Number(number) - 1;
  const start =
    sql
      .split(/\r\n?|\n/)
      [line]?.replaceAll('\t', ' ')
      .indexOf(excerpt) ?? -1;
  return start < 0 ? undefined : { line, column: start + indent.length - label.length };
}
