import { attempt, type TableMutator } from './attempt.ts';
import { watchFeatures } from './catalog.ts';
import { SCHEMA } from './places.ts';

export const retypeColumn: TableMutator = {
  cause: 'column-retyped',
  when: 'a column has a type of another family',
  most: 3,

  *mutate(scene, draw) {
    for (const feature of draw.varied(
      scene.asked('column'),
      (each) => scene.columnOf(each)?.category ?? '',
    )) {
      const column = scene.columnOf(feature);
      if (!column || column.serial || !/[NDB]/.test(column.category)) continue;
      yield attempt(
        SCHEMA,
        `The column ${column.ref} of ${feature.holder} is text, and not ${column.type}.`,
        `ALTER TABLE ${feature.holder} ALTER ${column.ref} TYPE text`,
        watchFeatures(feature),
      );
    }
  },
};
