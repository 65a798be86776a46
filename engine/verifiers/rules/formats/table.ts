import type { Span } from '#shared/rule.ts';
import { anyOrder, type Expected } from '../expected.ts';
import { fitsParts, sameRow } from '../lines.ts';
import { escapePattern, folded, ruleFor, sameValue } from '../values.ts';
import { expectedAt, isOrdered, type Piece, type Reading } from './reading.ts';

const MOST_ABOVE = 10;

type Cell = Pick<Piece, 'text' | 'span'>;

/** The rows that are not blank, as Python's `csv` reads them, with the place of each cell. */
function rowsOf(text: string, delimiter: string): Cell[][] {
  const cell = new RegExp(` *(?:"((?:[^"]|"")*)(?:"|$))?([^${delimiter}\\n]*)([${delimiter}\\n]|$)`, 'g');
  const rows: Cell[][] = [[]];
  for (const { 0: whole, 1: quoted = '', 2: rest = '', 3: end = '', index } of text.matchAll(cell)) {
    const span = { start: index, end: index + whole.length - end.length };
    rows.at(-1)?.push({ text: quoted.replaceAll('""', '"') + rest, span });
    if (end === '') break;
    if (end === '\n') rows.push([]);
  }
  return rows.filter((row) => row.some((each) => each.text.trim()));
}

const textsOf = (row: Cell[]): string[] => row.map(({ text }) => text);
const spanOf = (row: Cell[]): Span => ({ start: row[0]?.span.start ?? 0, end: row.at(-1)?.span.end ?? 0 });

/** Undefined unless the text is CSV or TSV with a header. */
export function cellsOf(text: string): { delimiter: string; header: string[]; body: Cell[][] } | undefined {
  const first = text.trimStart().split('\n', 1)[0] ?? '';
  const [delimiter = ','] = [',', '\t', ';', '|'].sort(
    (a, b) => first.split(b).length - first.split(a).length,
  );
  const [head, ...body] = rowsOf(text, delimiter);
  // A first row that holds data is no header.
  if (
    !head ||
    head.length < 2 ||
    head.some((cell) => /^[\d.\s$-]+$|@/.test(cell.text) && !/^\d{4}$/.test(cell.text))
  ) {
    return undefined;
  }
  return { delimiter, header: textsOf(head).map((name) => name.trim()), body };
}

/** The text from its header on, without a title, Excel's `sep=` line or the like above that. */
export function fromHeader(text: string): string {
  const lines = text.trimStart().split('\n');
  const filled = (row: string[]): number => row.filter((cell) => cell.trim()).length;
  for (let at = 0; at < Math.min(lines.length, MOST_ABOVE); at++) {
    if (!/[^\s,;|]/.test(lines[at] ?? '')) continue;
    const table = cellsOf(lines.slice(at, at + MOST_ABOVE).join('\n'));
    const width = table?.body[0]?.length;
    if (!table || !width) continue;
    const { delimiter, header } = table;
    const half = width / 2;
    // The first column often has no name.
    if (1 + filled(header.slice(1)) <= half) continue;
    const above = rowsOf(lines.slice(0, at).join('\n'), delimiter).map(textsOf);
    const isTitle = above.length > 0 && above.every((row) => filled(row) <= half);
    return isTitle && header.length === width ? lines.slice(at).join('\n') : text;
  }
  return text;
}

/** One column looks like a list, so its first cell is a header only if the instruction calls it one. */
function columnOf(text: string, delimiter: string, instruction: string): ReturnType<typeof cellsOf> {
  const rows = rowsOf(text, delimiter);
  const name = rows[0]?.[0]?.text.trim();
  if (!name || rows.some((row) => row.length > 1)) return undefined;
  const [cell, header] = [escapePattern(name), '(header|heading|headed|column)'];
  const named = new RegExp(
    String.raw`\b${header}( row| line)?( is| of| named| called| must be)?\W+${cell}(?!\w)|(?<!\w)${cell}\W+(as (the|its|a) )?${header}\b`,
    'i',
  );
  return named.test(instruction) ? { delimiter, header: [name], body: rows.slice(1) } : undefined;
}

/** CSV or TSV with a header. `before` is the text that was edited, whose rows keep their order. */
export function readTable(
  text: string,
  { before, instruction, tabs }: { before?: string; instruction: string; tabs: boolean },
): Reading | undefined {
  // A verifier takes the first row for the header, so a table under a title is compared as text.
  const table =
    fromHeader(text) === text && (cellsOf(text) ?? columnOf(text, tabs ? '\t' : ',', instruction));
  if (!table) return undefined;
  const { delimiter, header, body } = table;
  const rows = body.map((row) =>
    row.map((cell, at): Piece => {
      const subject = { column: header[at] ?? `${at + 1}`, row: row[0]?.text.trim() };
      return { ...cell, text: cell.text.trim(), subject };
    }),
  );
  const old = new Set(rowsOf(before ?? '', delimiter).map(([key]) => key?.text.trim()));
  const kept = rows.findLastIndex(([key]) => old.has(key?.text)) + 1;
  const list = { subject: {}, items: rows.slice(kept).map(spanOf) };

  return {
    pieces: rows.flat(),
    lists: [list],
    spell: (value) => (/[",;|\t\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value),
    compare(rules, strictness) {
      const byValue = strictness.byValue && kept === 0;
      const names = header.map((name) => (strictness.exactHeader ? ruleFor({ be: 'exact' }, name) : name));
      const all = rows.map((row) => row.map((piece) => expectedAt(piece, rules)));
      const fixed = isOrdered(list, rules, strictness.ordered)
        ? all.length
        : isOrdered(list, rules, true)
          ? kept
          : 0;
      const rest = all.slice(fixed);
      const parts: Expected[] = [...all.slice(0, fixed), ...(rest.length > 1 ? [anyOrder(rest)] : rest)];
      return {
        helper: 'expect_table',
        expected: [names, ...(fixed > 0 ? parts : all)],
        options: {
          ...(fixed > 0 && { ordered: true }),
          ...(!byValue && { by_value: false }),
          ...(delimiter !== ',' && { delimiter }),
        },
        words: `${delimiter === '\t' ? 'TSV' : 'CSV'}, by column and ${byValue ? 'value' : 'with numbers as written'}, ${fixed > 0 ? 'in this' : 'in any'} row order`,
        accepts(other) {
          const [top = [], ...found] = rowsOf(other, delimiter).map(textsOf);
          const sameName = (name: string, at: number): boolean =>
            strictness.exactHeader ? sameValue(names[at], name) : folded(name) === folded(header[at] ?? '');
          return (
            top.length === header.length &&
            top.every(sameName) &&
            fitsParts(parts, found, (row, cells) => sameRow(row, cells, byValue))
          );
        },
      };
    },
  };
}
