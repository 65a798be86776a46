import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Witness } from '#shared/report.ts';
import { Patch } from '../diff/diff-lines.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import classes from './validation.module.css';

interface WitnessViewProps {
  witnesses: readonly Witness[];
  /** A report keeps only the first few of these. */
  total: number | undefined;
  index: number;
  onStep(index: number): void;
}

/** One end state that shows a fault, as its diff against the solved state. */
export function WitnessView({ witnesses, total = 0, index, onStep }: WitnessViewProps): ReactNode {
  const witness = witnesses[index];
  if (!witness) return null;
  const kept = witnesses.length;
  const step = (by: number): void => onStep((index + by + kept) % kept);
  return (
    <figure className={classes.witness}>
      <figcaption>
        <span>{witness.description}</span>
        {kept > 1 && (
          <>
            <IconButton size={22} icon={IconChevronLeft} label="Previous" onClick={() => step(-1)} />
            <span className={classes.aside}>
              {index + 1} of {kept}
            </span>
            <IconButton size={22} icon={IconChevronRight} label="Next" onClick={() => step(1)} />
          </>
        )}
      </figcaption>
      {witness.changes.map(({ summary, patch }) => (
        <div key={`${witness.key} ${summary}`}>
          {(witness.changes.length > 1 || !patch) && <p>{summary}</p>}
          {patch && <Patch patch={patch} />}
        </div>
      ))}
      {total > kept && <p>{(total - kept).toLocaleString('en-US')} more like these</p>}
    </figure>
  );
}
