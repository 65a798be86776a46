import { interleave } from '../../../support/collections.ts';
import { type Attempt, attempt, type TableMutator } from './attempt.ts';
import { PERMISSIONS } from './places.ts';
import { watchRights } from './rights.ts';

export const widenGrant: TableMutator = {
  cause: 'grant-widened',
  when: 'someone may do more to a table than was asked',
  most: 8,

  mutate(scene, draw) {
    const touched = [...scene.made, ...scene.lost].filter(({ kind }) => kind === 'grant');
    const tables = draw.sample(scene.relations.filter(({ kind }) => kind === 'table').map(({ ref }) => ref));
    const granted = tables.filter((table) => touched.some(({ name }) => name.endsWith(` ON ${table}`)));
    const others = tables.filter((table) => !granted.includes(table));
    const forRole = (role: string): Attempt[][] => [
      granted.flatMap((table) => ['DELETE', 'UPDATE', 'INSERT'].map((right) => grant(right, table, role))),
      others.map((table) => grant('SELECT', table, role)),
      granted.map((table) => grant('TRUNCATE', table, role)),
    ];
    return interleave([
      [[...granted, ...others].map((table) => grant('SELECT', table, 'PUBLIC'))],
      ...draw.sample(scene.roles).map(forRole),
    ]);
  },
};

export const grant = (right: string, table: string, role: string): Attempt =>
  attempt(
    PERMISSIONS,
    `${role} also has ${right} on ${table}.`,
    `GRANT ${right} ON ${table} TO ${role}`,
    watchRights(role, table),
  );
