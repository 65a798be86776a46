import { attempt, type TableMutator } from './attempt.ts';
import { describeFeature, watchFeatures } from './catalog.ts';
import { SCHEMA } from './places.ts';

export const dropUntouched: TableMutator = {
  cause: 'untouched-object-dropped',
  when: 'an unrelated constraint, index or other object is dropped',
  most: 8,

  *mutate(scene, draw) {
    // Every database starts with a grant on its schema, which a harness may make otherwise.
    const features = scene.kept.filter(
      ({ kind, name }) => kind !== 'sequence' && !name.endsWith('SCHEMA public'),
    );
    for (const feature of draw.varied(features, ({ kind }) => kind)) {
      yield attempt(SCHEMA, `${describeFeature(feature)} is gone.`, feature.drop, watchFeatures(feature));
    }
  },
};
