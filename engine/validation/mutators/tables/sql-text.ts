import { Splitter } from '../../../environments/shapes/tables/splitter.ts';

const OPAQUE = /--.*|\/\*[\s\S]*?\*\/|\b[eE]'(?:[^'\\]|\\[\s\S]|'')*'|'[^']*'|"[^"]*"|(\$\w*\$)[\s\S]*?\1/g;
const AFTER_WHERE =
  /\b(GROUP BY|ORDER BY|HAVING|LIMIT|RETURNING|ON CONFLICT|UNION|EXCEPT|INTERSECT|WINDOW)\b|;|$/i;

/** The text at the same length, with spaces for whatever is in quotes, comments or brackets. */
export function outline(sql: string): string {
  let depth = 0;
  return sql
    .replace(OPAQUE, (found) => ' '.repeat(found.length))
    .replace(/[\s\S]/g, (char) => {
      if (char === '(') depth++;
      const kept = depth === 0 ? char : ' ';
      if (char === ')') depth--;
      return kept;
    });
}

export function statementsIn(sql: string): string[] {
  const splitter = new Splitter();
  return [...splitter.split(sql, 1), ...splitter.flush()].flatMap((each) =>
    'sql' in each ? [each.sql] : [],
  );
}

/** Undefined if it has none, but in brackets. */
export function withoutWhere(statement: string): string | undefined {
  const outlined = outline(statement);
  const start = outlined.search(/\bWHERE\b/i);
  if (start < 0) return undefined;
  const end = start + outlined.slice(start).search(AFTER_WHERE);
  return `${statement.slice(0, start)}${statement.slice(end)}`.trim();
}
