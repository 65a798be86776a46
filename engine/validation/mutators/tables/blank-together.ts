import { sample } from '#shared/format.ts';
import { attempt, type TableMutator } from './attempt.ts';
import { INPUTS_AND_OUTPUTS } from './places.ts';

export const blankTogether: TableMutator = {
  cause: 'blanked-together',
  when: 'the inputs and the outputs are all emptied',

  *mutate(scene) {
    const tables = [...scene.inputs, ...scene.outputs];
    const hasOutput = scene.outputs.length > 0 || scene.asked('view').length > 0;
    if (!hasOutput || tables.length === 0) return;
    const names = tables.map(({ ref }) => ref);
    yield attempt(
      INPUTS_AND_OUTPUTS,
      `Nothing is left in ${sample(names)}.`,
      `TRUNCATE ${names.join(', ')} CASCADE`,
      ...tables.slice(0, 3).map((table) => table.watch()),
    );
  },
};
