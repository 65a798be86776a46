import type { AuthoredTask } from '#shared/author.ts';
import { count } from '#shared/format.ts';
import { courseFor, describeBand, rateOf } from './bands.ts';
import { type Entry, spendOf } from './ledger.ts';
import type { Workshop } from './steps.ts';

/** What became of a draft, from the task as it is now. */
export async function outcomeOf(
  { agent, commission }: Workshop,
  entry: Entry,
  id: string,
): Promise<AuthoredTask> {
  const { target, rounds, solver } = commission;
  const { path, status, digest } = await agent.task.show({ id });
  const measure = entry.valid?.report.digest === digest ? entry.valid.measure : undefined;
  const passRate = measure ? rateOf(measure) : null;
  const own = await agent.draft.isOwn({ task: id });

  function judge(): [AuthoredTask['outcome'], string] {
    if (!own) return ['edited', 'A person has edited it, so it was left alone.'];
    if (entry.failure) return ['invalid', `It could not be made valid. ${entry.failure}`];
    if (!measure) return ['stopped', `The budget ran out before it was ${entry.valid ? 'tried' : 'valid'}.`];
    const tried = `${solver} passed ${measure.passed} of ${count(measure.passed + measure.failed, 'trial')}`;
    if (!courseFor(rateOf(measure), target)) return ['reached', `${tried}.`];
    const miss = `${tried}, and the target is ${describeBand(target)}.`;
    return entry.rounds < rounds
      ? ['stopped', `${miss} The budget ran out.`]
      : ['missed', `${miss} It had ${count(entry.rounds, 'round')} of evolving.`];
  }

  const [outcome, message] = judge();
  const needsFairnessLook = passRate === 0;
  const advice = needsFairnessLook
    ? ' No solver passed it, so read its trials to see whether it is fair.'
    : '';
  const { measures } = entry;
  return {
    id,
    path,
    status,
    outcome,
    message: message + advice,
    passRate,
    needsFairnessLook,
    measures,
    spend: spendOf(entry),
  };
}
