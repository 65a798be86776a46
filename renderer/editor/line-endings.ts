import { diffArrays } from 'diff';

const ENDING = /\r\n?|\n/g;
const MOST_EDITS = 2000;

/**
 * Editors and text areas give every line the same ending. This puts the original's back: each line that
 * was there keeps its own, and a new line takes the first line's.
 */
export function withEndingsOf(original: string, edited: string): string {
  const endings: string[] = original.match(ENDING) ?? [];
  const usual = endings[0] ?? '\n';
  const lines = edited.split(ENDING);
  const parts =
    new Set(endings).size > 1 && diffArrays(original.split(ENDING), lines, { maxEditLength: MOST_EDITS });
  if (!parts) return lines.join(usual);

  let read = 0;
  const kept = parts.flatMap(({ value, added, removed }) => {
    const own = value.map(() => (added ? usual : (endings[read++] ?? usual)));
    return removed ? [] : own;
  });
  return lines.map((line, index) => (index < lines.length - 1 ? line + kept[index] : line)).join('');
}
