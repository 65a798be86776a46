import { attempt, type TableMutator } from './attempt.ts';
import { describeFeature, watchFeatures } from './catalog.ts';
import { PERMISSIONS } from './places.ts';
import { watchRights } from './rights.ts';

export const withholdRight: TableMutator = {
  cause: 'right-missing',
  when: 'a new role, grant or policy is missing',
  undone: true,

  *mutate(scene, draw) {
    for (const feature of draw.varied(
      scene.asked('grant', 'membership', 'policy', 'role'),
      ({ kind }) => kind,
    )) {
      const { kind, holder, name, drop } = feature;
      const table =
        kind === 'grant' ? scene.relations.find(({ ref }) => name.endsWith(` ON ${ref}`)) : undefined;
      // Everyone may use the schema `public`, and run a function, unless that was taken away.
      if (kind === 'grant' && / ON (SCHEMA public$|ROUTINE )/.test(name)) continue;
      const watch = table ? watchRights(holder, table.ref) : watchFeatures(feature);
      yield attempt(PERMISSIONS, `${describeFeature(feature)} is missing.`, drop, watch);
    }
  },
};
