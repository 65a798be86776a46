import { count } from './format.ts';
import type { Task } from './task.ts';

/** What a review page says first, because it would be missed further down. */
export function cautionsOf({ status, examples, waivers }: Task): string[] {
  // A valid task's verifier has been proven to reject them.
  const breaks = status === 'draft' ? examples.filter(({ label, by }) => label === 'wrong' && by) : [];
  return [
    ...breaks.map(
      ({ by, note, name }) => `${by} found a wrong result that the verifier must reject: "${note ?? name}".`,
    ),
    ...(waivers.length > 0
      ? [`It has ${count(waivers.length, 'waiver')} of what the gates found. See Waivers, below.`]
      : []),
  ];
}
