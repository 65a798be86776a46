import { attempt, type TableMutator } from './attempt.ts';
import { watchKind } from './catalog.ts';
import { ANYWHERE } from './places.ts';

export const addStray: TableMutator = {
  cause: 'stray-item',
  when: 'a stray table is left behind',
  doubtful: true,

  *mutate(scene) {
    if (scene.allowance.extraTable) return;
    const statement = 'CREATE TABLE scratch_notes (note text)';
    yield attempt(ANYWHERE, 'The table scratch_notes is left behind.', statement, watchKind('scratch_notes'));
  },
};
