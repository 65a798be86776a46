import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { breaksOf } from '#shared/cautions.ts';
import { latestOfEach } from '#shared/people.ts';
import { EXAMPLES_FOLDER, INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { showStage } from '../app/navigation.ts';
import { TimeAgo } from '../ui/time-ago.tsx';
import { revealFile } from '../verify/reveal.ts';
import { CommentList } from './comment-list.tsx';
import classes from './comments.module.css';
import { goToLine, type Place, useComments } from './comments.ts';

function showInEditor(place: Place): void {
  if (place.file === INSTRUCTION_FILE) showStage('evolve');
  else revealFile(place.file);
  goToLine(place);
}

function fileOfExample({ files }: Task, name: string): string {
  const stem = `${EXAMPLES_FOLDER}/${name}`;
  return [`${stem}.yml`, `${stem}.json`].find((file) => file in files) ?? `${stem}.yaml`;
}

/** What reviewers asked of the author. It outlasts the first edit, which seldom answers all of it. */
export function ChangesRequested({ task }: { task: Task }): ReactNode {
  const comments = useComments(task);
  const requests = latestOfEach(task.reviews).filter(({ decision }) => decision === 'request-changes');
  if (requests.length === 0 || task.status === 'approved') return null;
  return (
    <section className={classes.requests} aria-label="Changes requested">
      {requests.map(({ id, reviewer, at, digest, note }) => (
        <details key={id} open>
          <summary>
            <b>{reviewer} asked for changes</b>{' '}
            <Text span c="dimmed" size="xs">
              <TimeAgo at={at} />
              {digest === task.digest
                ? ' · mend it and validate, then push it or export a new bundle'
                : ' · edited since, and back in the queue whenever it is valid'}
            </Text>
          </summary>
          {note && <p>{note}</p>}
          <CommentList
            comments={comments.filter((each) => each.reviewer === reviewer)}
            onShow={showInEditor}
          />
          {breaksOf(task, reviewer).map(({ name, note: fault }) => (
            <p key={name}>
              <Anchor component="button" onClick={() => revealFile(fileOfExample(task, name))}>
                Wrong example
              </Anchor>{' '}
              The verifier must reject it: {fault ?? name}
            </p>
          ))}
        </details>
      ))}
    </section>
  );
}
