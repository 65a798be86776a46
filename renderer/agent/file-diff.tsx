import { IconChevronRight } from '@tabler/icons-react';
import { diffWordsWithSpace, structuredPatch } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { count } from '#shared/format.ts';
import type { ProposedFile } from '#shared/proposal.ts';
import classes from './proposal.module.css';

const SHOWN_LINES = 200;
/** Past this many changed lines, comparing would stall the window. */
const MOST_EDITS = 1000;
const MOST_WORD_EDITS = 100;
const GAP = '@';
const TAGS: Record<string, 'ins' | 'del'> = { '+': 'ins', '-': 'del' };

/** Each line begins with "+", "-", a space, or the mark of a gap. */
function diffLines(before: string, after: string, context: number): string[] {
  const patch =
    before && after && structuredPatch('', '', before, after, '', '', { context, maxEditLength: MOST_EDITS });
  if (patch) {
    return patch.hunks
      .flatMap(({ lines }) => [GAP, ...lines.filter((line) => !line.startsWith('\\'))])
      .slice(1);
  }
  const marked = (mark: string, text: string): string[] =>
    text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => mark + line)
      : [];
  return [...marked('-', before), ...marked('+', after)];
}

function rowAt(lines: string[], index: number): ReactNode {
  const line = lines[index] ?? '';
  if (line === GAP) return <hr key={index} />;
  const Tag = TAGS[line.charAt(0)] ?? 'span';
  return (
    <Tag key={index}>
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

/** One file of a proposal, as a unified diff that is light enough to keep in a chat. */
export function FileDiff({
  file: { name, before, text },
  open,
}: {
  file: ProposedFile;
  open: boolean;
}): ReactNode {
  const prose = name.endsWith('.md');
  const lines = useMemo(() => diffLines(before, text ?? '', prose ? 0 : 1), [before, text, prose]);
  const rows = useMemo(() => lines.slice(0, SHOWN_LINES).map((_, index) => rowAt(lines, index)), [lines]);
  const [added, removed] = ['+', '-'].map((mark) => lines.filter((line) => line.startsWith(mark)).length);
  return (
    <details className={classes.file} open={open}>
      <summary>
        <IconChevronRight size={14} />
        <span className={classes.name}>{name}</span>
        {text === null && <span className={classes.removed}>removed</span>}
        {!!added && <span className={classes.added}>+{added}</span>}
        {!!removed && <span className={classes.removed}>−{removed}</span>}
      </summary>
      <div className={classes.lines} data-prose={prose || undefined}>
        {rows}
        {lines.length > SHOWN_LINES && <span>… and {count(lines.length - SHOWN_LINES, 'more line')}</span>}
      </div>
    </details>
  );
}
