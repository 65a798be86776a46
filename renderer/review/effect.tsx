import { Group } from '@mantine/core';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { count } from '#shared/format.ts';
import type { SolutionEffect } from '#shared/review.ts';
import { SCRIPT_FILE, type Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { type Job, useJob } from '../api/job.ts';
import { CodeEditor } from '../editor/code-editor.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { Fact, Section, ShownChange } from './section.tsx';
import classes from './summary.module.css';

interface Replay {
  /** Of the task as it is now. */
  effect?: SolutionEffect;
  job: Job;
  start(): void;
}

/** Replays the solution, once for each digest. What was imported runs only on request, until it is validated. */
export function useEffectOf({ id, digest, solution, state, report }: Task): Replay {
  const job = useJob({ transient: true });
  const [tried, setTried] = useState<string>();
  const [last, setLast] = useState<{ digest: string; effect: SolutionEffect }>();
  function start(): void {
    setTried(digest);
    void job.run(async ({ follow, signal }) =>
      setLast({ digest, effect: await follow(api.review.effect({ task: id }, { signal })) }),
    );
  }
  const due = !!solution && !!state && !report?.imported && tried !== digest && !job.running;
  const startNow = useEffectEvent(start);
  useEffect(() => {
    if (due) startNow();
  }, [due]);
  return { effect: last?.digest === digest ? last.effect : undefined, job, start };
}

export function Effect({ task, replay: { effect, job, start } }: { task: Task; replay: Replay }): ReactNode {
  const script = task.files[SCRIPT_FILE]?.text;
  const total = effect?.groups.reduce((sum, group) => sum + group.count, 0);
  return (
    <Section title="What the solution changes" note={total !== undefined && count(total, 'change')}>
      <div className={classes.columns}>
        <div>
          {!task.solution && <p className={classes.quiet}>The task has no solution.</p>}
          <ErrorAlert error={job.error} />
          {task.solution && !effect && (
            <Group gap="xs" wrap="nowrap">
              <JobButton job={job} onStart={start} variant="default" flex="none">
                Replay the solution
              </JobButton>
              <JobProgress job={job} />
            </Group>
          )}
          {effect && <Changes effect={effect} />}
        </div>
        {script && (
          <div>
            <h3>{SCRIPT_FILE}</h3>
            <div className={classes.script}>
              <CodeEditor
                path={`review/${task.path}/${SCRIPT_FILE}`}
                label={SCRIPT_FILE}
                value={script}
                readOnly
              />
            </div>
          </div>
        )}
      </div>
    </Section>
  );
}

function Changes({ effect: { groups, answer, failedSteps } }: { effect: SolutionEffect }): ReactNode {
  return (
    <>
      {failedSteps.map((step) => (
        <Fact key={step} status="fail">
          {step}
        </Fact>
      ))}
      {groups.length === 0 && <p className={classes.quiet}>It leaves the state as it was.</p>}
      {groups.map(({ kind, count: total, samples }) => (
        <div key={kind}>
          <h3>
            {kind} <span className={classes.quiet}>× {total.toLocaleString('en-US')}</span>
          </h3>
          {samples.map((change, index) => (
            <ShownChange key={change.summary} {...change} open={index === 0} />
          ))}
          {total > samples.length && (
            <p className={classes.quiet}>and {(total - samples.length).toLocaleString('en-US')} more</p>
          )}
        </div>
      ))}
      {answer !== undefined && (
        <div>
          <h3>Final answer</h3>
          <p className={classes.written}>{answer}</p>
        </div>
      )}
    </>
  );
}

export function FreeParts({
  effect,
  drafted,
}: {
  effect: SolutionEffect | undefined;
  drafted: boolean;
}): ReactNode {
  const none = drafted
    ? 'None was drafted.'
    : 'What a verifier written by hand leaves open is only in its code.';
  return (
    <Section title="Free parts" note="What a solver may do differently">
      {!effect?.free.length && (
        <p className={classes.quiet}>{effect ? none : 'Known once the solution is replayed.'}</p>
      )}
      {effect?.free.map(({ place, leeway, because }) => (
        <p key={`${place} ${leeway}`}>
          <code>{place}</code> {leeway} {because && <span className={classes.quiet}>{because}</span>}
        </p>
      ))}
    </Section>
  );
}
