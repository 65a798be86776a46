import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { count } from '#shared/format.ts';
import classes from './diff-lines.module.css';
import { GAP } from './lines.ts';

const SHOWN_LINES = 200;
const MOST_LINES = 3000;
const MOST_WORD_EDITS = 100;
const TAGS: Record<string, 'ins' | 'del'> = { '+': 'ins', '-': 'del' };

interface DiffLinesProps {
  lines: string[];
  prose?: boolean;
  /** For each line, its number in the file. With them, far more lines are shown. */
  numbers?: number[];
}

/** A unified diff, with no editor. Each line begins with "+", "-" or a space, or is a `GAP`. */
export function DiffLines({ lines, prose, numbers }: DiffLinesProps): ReactNode {
  const most = numbers ? MOST_LINES : SHOWN_LINES;
  const rows = useMemo(
    () => lines.slice(0, most).map((_, index) => rowAt(lines, index, numbers?.[index])),
    [lines, numbers, most],
  );
  return (
    <div className={classes.lines} data-prose={prose || undefined}>
      {rows}
      {lines.length > most && <span>… and {count(lines.length - most, 'more line')}</span>}
    </div>
  );
}

/** A unified diff without its header. A carriage return may be the whole difference, so it is made visible. */
export function Patch({ patch, whole }: { patch: string; whole?: boolean }): ReactNode {
  const lines = patch.replace(/\n$/, '').replaceAll('\r', '\\r').split('\n');
  const first = lines[0]?.startsWith('@@') ? 1 : 0;
  return (
    <DiffLines
      lines={lines.slice(first).map((line) => (line.startsWith('@@') ? GAP : line))}
      numbers={whole ? numbersOf(lines).slice(first) : undefined}
    />
  );
}

/** In the new file. What is not there has 0. */
function numbersOf(lines: string[]): number[] {
  let next = 0;
  return lines.map((line) => {
    if (line.startsWith('@@')) next = Number(/\+(\d+)/.exec(line)?.[1]);
    return /^[+ ]/.test(line) ? next++ : 0;
  });
}

function rowAt(lines: string[], index: number, number?: number): ReactNode {
  const line = lines[index] ?? '';
  if (line === GAP) return <hr key={index} />;
  const Tag = TAGS[line.charAt(0)] ?? 'span';
  return (
    <Tag key={index} data-line={number === 0 ? '' : number}>
      <span>{markWords(line.slice(1), counterpartOf(lines, index))}</span>
    </Tag>
  );
}

/** Where one line replaces one other, that other. */
function counterpartOf(lines: string[], index: number): string | undefined {
  const removed = lines[index]?.startsWith('-') ? index : index - 1;
  const marks = [-1, 0, 1, 2].map((step) => lines[removed + step]?.charAt(0) ?? ' ').join('');
  return /^[^-]-\+[^+]$/.test(marks) ? lines[removed === index ? index + 1 : removed]?.slice(1) : undefined;
}

/** Marks the words that the other line lacks, which are hard to spot in a paragraph. */
function markWords(line: string, other: string | undefined): ReactNode {
  const parts = other && diffWordsWithSpace(other, line, { maxEditLength: MOST_WORD_EDITS });
  if (!parts) return line;
  return (
    parts
      .filter(({ removed }) => !removed)
      // biome-ignore lint/suspicious/noArrayIndexKey: a word has no identity but its place.
      .map(({ added, value }, index) => (added ? <mark key={index}>{value}</mark> : value))
  );
}
