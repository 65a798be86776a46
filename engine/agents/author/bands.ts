import type { Measure } from '#shared/author.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Difficulty } from '#shared/task.ts';

/** Pass rates, with both ends included. They meet, since a few trials cannot tell neighbours apart. */
const BANDS: Record<Difficulty, [least: number, most: number]> = {
  easy: [0.75, 1],
  medium: [0.25, 0.75],
  hard: [0, 0.25],
};

export const rateOf = ({ passed, failed }: Measure): number => passed / (passed + failed);

/** Which way a task must go, if any. One that nobody passes is in no band, since it may be unfair. */
export function courseFor(rate: number, target: Difficulty): 'harder' | 'easier' | undefined {
  const [least, most] = BANDS[target];
  if (rate > most) return 'harder';
  return rate < least || rate === 0 ? 'easier' : undefined;
}

/** What a task with this rate is called: the target, if it fits. */
export function difficultyOf(rate: number, target: Difficulty): Difficulty {
  return [target, 'easy' as const, 'medium' as const].find((band) => !courseFor(rate, band)) ?? 'hard';
}

export function describeBand(target: Difficulty): string {
  const [least, most] = BANDS[target];
  return `${target} (${least === 0 ? 'above 0' : least * 100}% to ${most * 100}% of trials pass)`;
}

export function expectMeasurable(target: Difficulty, k: number): void {
  const rates = Array.from({ length: k + 1 }, (_, passed) => passed / k);
  if (rates.some((rate) => !courseFor(rate, target))) return;
  throw new TaskwrightError(
    'bad-input',
    `With k of ${k}, no task can be ${describeBand(target)}. Use 4 or more.`,
  );
}
