import { IconChevronRight } from '@tabler/icons-react';
import { structuredPatch } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { count } from '#shared/format.ts';
import type { ProposedFile } from '#shared/proposal.ts';
import classes from './proposal.module.css';

const SHOWN_LINES = 200;
/** Past this many changed lines, comparing would stall the window. */
const MOST_EDITS = 1000;
const GAP = '@';
const TAGS: Record<string, 'ins' | 'del'> = { '+': 'ins', '-': 'del' };

/** Each line begins with "+", "-", a space, or the mark of a gap. */
function diffLines(before: string, after: string): string[] {
  const patch =
    before &&
    after &&
    structuredPatch('', '', before, after, '', '', { context: 1, maxEditLength: MOST_EDITS });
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

/** One file of a proposal, as a unified diff that is light enough to keep in a chat. */
export function FileDiff({
  file: { name, before, text },
  open,
}: {
  file: ProposedFile;
  open: boolean;
}): ReactNode {
  const lines = useMemo(() => diffLines(before, text ?? ''), [before, text]);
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
      <div className={classes.lines} data-prose={name.endsWith('.md') || undefined}>
        {lines.slice(0, SHOWN_LINES).map((line, index) => {
          const Tag = TAGS[line.charAt(0)] ?? 'span';
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place.
          return line === GAP ? <hr key={index} /> : <Tag key={index}>{line.slice(1)}</Tag>;
        })}
        {lines.length > SHOWN_LINES && <span>… and {count(lines.length - SHOWN_LINES, 'more line')}</span>}
      </div>
    </details>
  );
}
