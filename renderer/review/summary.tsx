import type { ReactNode } from 'react';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { TimeAgo } from '../ui/time-ago.tsx';
import { isDrafted } from '../verify/reveal.ts';
import { CommentedFile, HOW_TO_COMMENT } from './commented-file.tsx';
import { Effect, FreeParts, useEffectOf } from './effect.tsx';
import { Examples, Gates, Grading, Requirements, Trials, Waivers } from './evidence.tsx';
import type { PageProps } from './review-page.tsx';
import { Section, ShownChange } from './section.tsx';
import { Reviews, Standing } from './standing.tsx';
import classes from './summary.module.css';

/** The task on one page, in the order that a reviewer needs it. */
export function Summary({ task, dossier }: PageProps): ReactNode {
  const replay = useEffectOf(task);
  const { since } = dossier;
  return (
    <div className={classes.summary}>
      <Standing task={task} dossier={dossier} />
      {since && (
        <Section title="Since you last looked" note={<TimeAgo at={since.at} />}>
          {since.changes.length === 0 && <p className={classes.quiet}>Nothing has changed.</p>}
          {since.changes.map((change, index) => (
            <ShownChange key={change.summary} {...change} open={index < 3} />
          ))}
        </Section>
      )}
      <Section title="Instruction" note={HOW_TO_COMMENT}>
        <div className={classes.instruction}>
          <CommentedFile task={task} file={INSTRUCTION_FILE} grows />
        </div>
      </Section>
      <Effect task={task} replay={replay} />
      {!task.judge && <Requirements task={task} />}
      <Grading task={task} />
      <Gates task={task} />
      <Waivers task={task} />
      <FreeParts drafted={isDrafted(task)} effect={replay.effect} />
      <Examples task={task} />
      <Trials task={task} />
      <Reviews task={task} />
    </div>
  );
}
