import type { TableMutator } from './attempt.ts';
import { replays } from './replay.ts';

export const dropCall: TableMutator = {
  cause: 'statement-dropped',
  when: "one of the solution's statements is left out",
  undone: true,
  most: 3,

  mutate: (scene, draw) => replays(scene, draw, 'without', () => []),
};
