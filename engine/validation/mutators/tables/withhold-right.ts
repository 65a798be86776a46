import { attempt, type TableMutator } from './attempt.ts';
import { describeFeature } from './catalog.ts';
import { PERMISSIONS } from './places.ts';
import { tableOfGrant, watchEffect } from './rights.ts';

export const withholdRight: TableMutator = {
  cause: 'right-missing',
  when: 'a new role, grant or policy is missing',
  undone: true,

  *mutate(scene, draw) {
    const everyones = new Set(
      [...scene.made, ...scene.kept].filter(({ holder }) => holder === 'PUBLIC').map(({ name }) => name),
    );
    for (const feature of draw.varied(
      scene.asked('grant', 'membership', 'policy', 'role'),
      ({ kind }) => kind,
    )) {
      const { kind, name, drop } = feature;
      // Such as the use of the schema `public`, or of a function, which nobody needs to be granted.
      if (kind === 'grant' && !tableOfGrant(feature, scene.relations) && everyones.has(name)) continue;
      const watch = watchEffect(feature, scene.relations);
      yield attempt(PERMISSIONS, `${describeFeature(feature)} is missing.`, drop, watch);
    }
  },
};
