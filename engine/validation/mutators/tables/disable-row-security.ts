import { attempt, type TableMutator } from './attempt.ts';
import { describeFeature, watchFeatures } from './catalog.ts';
import { PERMISSIONS } from './places.ts';

export const disableRowSecurity: TableMutator = {
  cause: 'row-security-off',
  when: 'row security is off',

  mutate: (scene, draw) =>
    draw
      .sample(scene.asked('row security'))
      .map((feature) =>
        attempt(PERMISSIONS, `${describeFeature(feature)} is off.`, feature.drop, watchFeatures(feature)),
      ),
};
