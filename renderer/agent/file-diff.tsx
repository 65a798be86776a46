import { type ReactNode, useMemo } from 'react';
import type { ProposedFile } from '#shared/proposal.ts';
import { DiffLines } from '../diff/diff-lines.tsx';
import { diffLines } from '../diff/lines.ts';
import classes from './proposal.module.css';
import { Fold } from './proposal-parts.tsx';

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
