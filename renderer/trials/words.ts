import { count, formatDollars, formatDuration, formatTokens } from '#shared/format.ts';
import type { FailureLabel, FailureMode, Round, Scores, Trial, TrialEnding } from '#shared/trial.ts';

export const MODES: Record<FailureMode, { label: string; about: string }> = {
  'ignored-requirement': {
    label: 'Ignored a requirement',
    about: 'Part of what was asked was never attempted.',
  },
  'overconfident-self-solving': {
    label: 'Answered without looking',
    about: 'It relied on itself where it needed a tool.',
  },
  'unproductive-thinking': { label: 'Thought but did not act', about: 'It made plans, and never the calls.' },
  'wrong-tool': { label: 'Chose the wrong tool', about: 'The tool it called cannot do what was needed.' },
  'syntactic-error': {
    label: 'Wrote a malformed call',
    about: "Its arguments did not fit the tool's schema.",
  },
  'semantic-error': {
    label: 'Gave the wrong arguments',
    about: 'The call was well formed, but meant the wrong thing.',
  },
  'output-parsing-error': {
    label: 'Misread a result',
    about: 'The tool answered rightly, and the answer was mishandled.',
  },
};

/** An answer is the usual ending, and needs no remark. */
export const ENDINGS: Record<TrialEnding, string | undefined> = {
  answered: undefined,
  silent: 'The solver stopped without an answer.',
  'turn-limit': 'The solver ran out of turns.',
  'time-limit': 'The solver ran out of time.',
  'output-limit': "The solver's reply was cut off at its length limit.",
  'context-limit': "The conversation outgrew the model's context.",
  left: 'The solver left without saying that it was done.',
  broken: 'The endpoint or the sandbox failed, which does not count against the solver.',
};

export const percent = (fraction: number | null): string =>
  fraction === null ? '–' : `${Math.round(100 * fraction)}%`;

export const range = ({ interval: [low, high] }: Scores): string => `${percent(low)} to ${percent(high)}`;

export const tally = ({ passed, failed }: Scores): string => `${passed} of ${passed + failed} passed`;

export const nameOf = ({ model, run }: Pick<Trial, 'model' | 'run'>): string => `${model}, run ${run}`;

export const nameOfRound = ({ revision, current }: Round): string =>
  revision ? `Revision ${revision.number}` : current ? 'Now' : 'Unkept wording';

export function sourceOf({ by, name }: FailureLabel): string {
  if (by === 'rule') return 'By rule';
  if (by === 'model') return name ? `Model-labelled (${name})` : 'Model-labelled';
  return `By ${name || 'a person'}`;
}

/** What one trial took, or the mean of several. What is unknown is left out. */
export function effortOf({ turns, toolCalls, tokens, cost, durationMs }: Scores['mean']): string {
  const rounded = (amount: number): number => Number(amount.toFixed(1));
  return [
    count(rounded(turns), 'turn'),
    count(rounded(toolCalls), 'tool call'),
    tokens !== undefined && formatTokens(tokens),
    cost !== undefined && formatDollars(cost),
    formatDuration(durationMs),
  ]
    .filter(Boolean)
    .join(' · ');
}
