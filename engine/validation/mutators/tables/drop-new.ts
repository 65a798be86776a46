import { attempt, type TableMutator } from './attempt.ts';
import { describeFeature, watchFeatures } from './catalog.ts';
import { SCHEMA } from './places.ts';

export const dropNew: TableMutator = {
  cause: 'new-object-dropped',
  when: 'a new constraint, index or other object is missing',
  undone: true,

  *mutate(scene, draw) {
    const features = scene.asked(
      'constraint',
      'index',
      'not null',
      'default',
      'column',
      'trigger',
      'view',
      'function',
    );
    const kindOf = ({ kind, meaning }: (typeof features)[number]): string =>
      kind === 'constraint' ? meaning.slice(0, 5) : kind;
    for (const feature of draw.varied(features, kindOf)) {
      yield attempt(SCHEMA, `${describeFeature(feature)} is missing.`, feature.drop, watchFeatures(feature));
    }
  },
};
