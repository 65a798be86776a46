import { Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import { type LiveTrial, type Round, type Trial, type TrialDetail, verdictOf } from '#shared/trial.ts';
import { Answer } from '../agent/timeline.tsx';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import { Patch } from '../diff/diff-lines.tsx';
import { describeReference, ReferenceView } from '../plans/reference-view.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { CheckResults } from './check-results.tsx';
import { LabelEditor } from './label-editor.tsx';
import classes from './transcript.module.css';
import { KeepButtons, RemoveButton } from './trial-actions.tsx';
import { VerdictIcon } from './verdict-icon.tsx';
import { ENDINGS, effortOf, nameOf, nameOfRound } from './words.ts';

interface TrialViewProps {
  task: Task;
  trial: Trial | LiveTrial;
  round: Round | undefined;
  stale: boolean;
}

/** One trial. Its parts are rows of the grid around it, so those of two trials line up. */
export function TrialView({ task, trial, round, stale }: TrialViewProps): ReactNode {
  const live = 'doing' in trial;
  const { data, error } = useQuery(
    (signal) => api.trial.show({ task: task.id, trial: trial.id }, { signal }),
    [task.id, trial.id, trial.turns, live && trial.doing],
  );
  return (
    <section className={classes.trial} aria-label={nameOf(trial)}>
      {live ? (
        <header>
          <div className={classes.title}>
            <Loader role="img" size={15} aria-label="Running" />
            <h3>{nameOf(trial)}</h3>
          </div>
          <p>{trial.doing}</p>
        </header>
      ) : (
        <Heading task={task} trial={trial} round={round} />
      )}
      <Part title="Checks" note={stale && 'by an earlier verifier'}>
        {!live && trial.grade && <CheckResults grade={trial.grade} before={trial.flippedFrom} />}
      </Part>
      <Part title="Calls">
        <ErrorAlert error={error} />
        {data && <Calls detail={data} live={live} />}
      </Part>
      <Part title="Answer">{data?.answer && <Markdown>{data.answer}</Markdown>}</Part>
      <Part title="Reference" note={data?.reference && describeReference(data.trial)}>
        {data?.reference && <ReferenceView run={data.reference} trial={data.trial} />}
      </Part>
      <Part title="Changes">{data && !live && trial.end && <Changes changes={data.changes} />}</Part>
    </section>
  );
}

function Heading({ task, trial, round }: { task: Task; trial: Trial; round?: Round }): ReactNode {
  const { at, usage, ending, error, flippedFrom, grade, reported } = trial;
  const verdict = verdictOf(trial);
  return (
    <header>
      <div className={classes.title}>
        <VerdictIcon verdict={verdict} />
        <h3>{nameOf(trial)}</h3>
        <RemoveButton task={task} trial={trial} />
      </div>
      <p>
        {effortOf({ ...trial, tokens: usage && usage.input + usage.output, cost: usage?.cost })} ·{' '}
        <TimeAgo at={at} />
      </p>
      {round && !round.current && (
        <p>{nameOfRound(round)}. The instruction or the state has changed since.</p>
      )}
      {flippedFrom && (
        <p data-warns>
          Flipped from {flippedFrom.verdict} to {verdict} when the verifier changed.
        </p>
      )}
      {reported && (
        <p data-warns={(grade && grade.verdict !== reported.verdict) || undefined}>
          Imported. {reported.by}'s verdict was {reported.verdict}
          {grade ? `, and ours is ${grade.verdict}.` : '. It has not been graded here.'}
        </p>
      )}
      {ENDINGS[ending] && <p data-warns>{ENDINGS[ending]}</p>}
      <ErrorAlert error={error ? { message: error } : null} />
      {trial.end && <KeepButtons task={task} trial={trial} />}
      {verdict === 'fail' && <LabelEditor task={task} trial={trial} />}
    </header>
  );
}

function Part({
  title,
  note,
  children,
}: {
  title: string;
  note?: ReactNode;
  children: ReactNode;
}): ReactNode {
  if (!children) return <div />;
  return (
    <section className={classes.part} aria-label={title}>
      <h4>
        {title} <small>{note}</small>
      </h4>
      {children}
    </section>
  );
}

function Calls({
  detail: { messages, answer, trial },
  live,
}: {
  detail: TrialDetail;
  live: boolean;
}): ReactNode {
  if (!messages)
    return (
      <p>It made {count(trial.toolCalls, 'call')}. The transcript stays on the machine that ran the trial.</p>
    );
  const replies = messages
    .filter((message) => message.role === 'assistant')
    .filter(({ text, calls }) => calls.length > 0 || text.trim() !== answer?.trim());
  if (replies.length === 0) return <p>{live ? 'None yet.' : 'It called no tool.'}</p>;
  return (
    <div className={classes.calls}>
      {replies.map((reply, turn) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a transcript only grows at its end.
        <Answer key={turn} reply={reply} working={live} />
      ))}
    </div>
  );
}

function Changes({ changes }: Pick<TrialDetail, 'changes'>): ReactNode {
  if (changes.length === 0) return <p>It changed nothing.</p>;
  return changes.map(({ summary, patch }) => (
    <figure key={summary} className={classes.change}>
      <figcaption>{summary}</figcaption>
      {patch && <Patch patch={patch} />}
    </figure>
  ));
}
