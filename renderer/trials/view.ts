import { create } from 'zustand';
import { type Round, type Trial, type TrialOverview, verdictOf } from '#shared/trial.ts';
import { useNavigation } from '../app/navigation.ts';

export type Tab = 'scores' | 'transcript' | 'brief';
export type Filter = 'all' | 'pass' | 'fail' | 'error' | 'flipped';

/** What the expert is looking at. It lasts through a visit to another stage, to mend the verifier. */
interface View {
  tab: Tab;
  filter: Filter;
  /** A round's question, or `ALL_ROUNDS`. With none, the latest is followed. */
  round?: string;
  selected?: string;
  /** The trial that the selected one is compared with. */
  pinned?: string;
}

export const ALL_ROUNDS = 'all';
const START: View = { tab: 'scores', filter: 'all' };

export const useView = create<View>(() => START);
useNavigation.subscribe(({ taskId }, before) => taskId !== before.taskId && useView.setState(START, true));

export const look = (change: Partial<View>): void => void useView.setState(change);
export const showTrial = (selected: string): void => look({ tab: 'transcript', selected });

/** The round that was chosen, or else the current one. Until that has begun, the last. */
export function roundShown({ rounds, live }: TrialOverview, chosen: string | undefined): Round | undefined {
  return (
    rounds.find(({ question }) => question === chosen) ??
    rounds.find(({ current }) => current) ??
    (live.length > 0 ? undefined : rounds.at(-1))
  );
}

export const trialsOf = ({ trials }: TrialOverview, round: Round | undefined): Trial[] =>
  trials.filter(({ question }) => question === round?.question);

/** The trial that is likely to teach most beside this one: of the same round, and with the other verdict. */
export function counterpartOf(trial: Trial, trials: readonly Trial[]): Trial | undefined {
  const worth = (other: Trial): number =>
    4 * Number(other.question === trial.question) +
    2 * Number(verdictOf(other) !== 'error') +
    Number(verdictOf(other) !== verdictOf(trial));
  return trials
    .filter(({ id }) => id !== trial.id)
    .sort((a, b) => worth(a) - worth(b))
    .at(-1);
}
