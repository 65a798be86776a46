import { structuredPatch } from 'diff';
import { type ReactNode, useMemo } from 'react';
import type { ProposedFile } from '#shared/proposal.ts';
import { DiffLines, GAP } from '../diff/diff-lines.tsx';
import classes from './proposal.module.css';
import { Fold } from './proposal-parts.tsx';

/** Past this many changed lines, comparing would stall the window. */
const MOST_EDITS = 1000;

/** Each line begins with "+", "-", a space, or the mark of a gap. */
export function diffLines(before: string, after: string, context: number): string[] {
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
  const [added, removed] = ['+', '-'].map((mark) => lines.filter((line) => line.startsWith(mark)).length);
  return (
    <Fold
      name={name}
      open={open}
      note={
        <>
          {text === null && <span className={classes.removed}>removed</span>}
          {!!added && <span className={classes.added}>+{added}</span>}
          {!!removed && <span className={classes.removed}>−{removed}</span>}
        </>
      }
    >
      <DiffLines lines={lines} prose={prose} />
    </Fold>
  );
}
