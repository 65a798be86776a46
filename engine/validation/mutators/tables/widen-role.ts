import { interleave } from '../../../support/collections.ts';
import { type Attempt, attempt, type TableMutator, type Watch } from './attempt.ts';
import { watchFeatures } from './catalog.ts';
import { PERMISSIONS } from './places.ts';

export const widenRole: TableMutator = {
  cause: 'role-widened',
  when: 'a role has powers that were not asked for',
  most: 4,

  mutate: (scene, draw) => interleave(draw.sample(scene.roles).map(widen)),
};

function widen(role: string): Attempt[] {
  const watch = (kind: 'role' | 'membership'): Watch => watchFeatures({ kind, holder: role, name: '' });
  const empower = (power: string): Attempt =>
    attempt(PERMISSIONS, `The role ${role} has ${power}.`, `ALTER ROLE ${role} ${power}`, watch('role'));
  return [
    empower('SUPERUSER'),
    attempt(
      PERMISSIONS,
      `The role ${role} may write to every table.`,
      `GRANT pg_write_all_data TO ${role}`,
      watch('membership'),
    ),
    empower('BYPASSRLS'),
    empower('CREATEROLE'),
  ];
}
