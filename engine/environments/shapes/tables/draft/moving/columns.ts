import type { Demonstration } from '../../../../../verifiers/demonstration.ts';

export type Movement = 'time' | 'random';

/** By table path, the columns whose values differ between honest replays of the solution. */
export async function movingColumns(_shown: Demonstration): Promise<Map<string, Map<string, Movement>>> {
  return new Map();
}
