import { Button, CloseButton } from '@mantine/core';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { count } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import { type Trial, verdictOf } from '#shared/trial.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { JobBar } from '../ui/job.tsx';
import { Notice } from '../ui/notice.tsx';
import { ALL_ROUNDS, look } from './view.ts';

interface Regraded {
  regraded: number;
  flipped: Trial[];
}

/** Regrades stale trials by itself, and says what came of it. Only a request of the expert's asks for trust. */
export function Regrading({
  task: { id, digest, judge },
  stale,
}: {
  task: Task;
  stale: string[];
}): ReactNode {
  const [result, setResult] = useState<Regraded>();
  const [tried, setTried] = useState<string>();
  const job = useJob();
  // A trial that began before the edit may end after it, and is then due as well.
  const work = `${digest} ${stale.at(-1)}`;
  const due = !judge && stale.length > 0 && tried !== work && !job.running;

  function start(unasked: boolean): void {
    setTried(work);
    void job
      .run(({ follow, signal }) => follow(api.trial.regrade({ task: id }, { signal })), { unasked })
      .then((done) => done && done.regraded > 0 && setResult(done));
  }
  // Only Stop aborts it: the last trial stops being stale before the result arrives.
  const begin = useEffectEvent(() => start(true));
  useEffect(() => {
    if (due) begin();
  }, [due]);

  if (due || job.running)
    return (
      <Notice actions={<JobBar job={job} />}>Regrading past trials with the verifier as it is now…</Notice>
    );
  if (stale.length === 0) return result && <Outcome {...result} onClose={() => setResult(undefined)} />;

  const { error } = job;
  const regrade = (
    <Button onClick={() => start(false)} size="compact-xs" variant="light">
      Regrade
    </Button>
  );
  return (
    <Notice tone="warning" actions={regrade}>
      {judge
        ? `${count(stale.length, 'trial waits', 'trials wait')} for the judge ${judge.model}, which is asked only on request.`
        : `An earlier verifier graded ${count(stale.length, 'trial')}.`}{' '}
      {error?.code === 'untrusted'
        ? "This one's code is not yours, so it runs only on request."
        : error?.message}
    </Notice>
  );
}

function Outcome({ regraded, flipped, onClose }: Regraded & { onClose(): void }): ReactNode {
  const flips = (['pass', 'fail', 'error'] as const).flatMap((verdict) => {
    const amount = flipped.filter((trial) => verdictOf(trial) === verdict).length;
    return amount > 0 ? [`${amount} flipped to ${verdict}`] : [];
  });
  const show = (): void =>
    look({
      round: ALL_ROUNDS,
      filter: 'flipped',
      tab: 'transcript',
      selected: flipped.at(-1)?.id,
      pinned: undefined,
    });
  const actions = (
    <>
      {flipped.length > 0 && (
        <Button size="compact-xs" variant="light" onClick={show}>
          Show flipped
        </Button>
      )}
      <CloseButton size="sm" aria-label="Dismiss" onClick={onClose} />
    </>
  );
  return (
    <Notice tone={flipped.length > 0 ? 'warning' : undefined} actions={actions}>
      Regraded {count(regraded, 'trial')} with the new verifier: {flips.join(', ') || 'no verdict changed'}.
    </Notice>
  );
}
