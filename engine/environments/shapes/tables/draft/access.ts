import { labelOf, pick, type Thing } from './catalog.ts';
import { type Demand, demand, type Heading } from './demand.ts';
import { type Scene, written } from './scene.ts';

const POWERS = ['superuser', 'createdb', 'createrole', 'replication', 'bypassrls'];

/** A group that the solution makes of its own accord counts only by what its members get from it. */
export function isOwnGroup({ before, after, phrasing }: Scene, role: string): boolean {
  const isNew = !!after.get('role', role) && !before.get('role', role);
  return isNew && !phrasing.has(role) && after.all('membership', role).length > 0;
}

/** Roles, memberships and privileges. */
export function accessDemands(scene: Scene): Demand[] {
  const { before, after } = scene;
  const counts = ({ name }: Thing): boolean => !isOwnGroup(scene, name);
  const memberships = written(scene, 'membership').filter(
    (each) => counts(each) && !isOwnGroup(scene, each.on),
  );
  return [
    ...written(scene, 'role')
      .filter(counts)
      .flatMap((role) => roleDemands(scene, role)),
    ...memberships
      .filter(({ on }) => scene.phrasing.has(on) || !after.get('role', on) || !before.get('role', on))
      .map(({ name, on, traits }) =>
        demand(roleHeading(name, on), 'expect_thing', ['membership', name, on], { admin: !!traits.admin }),
      ),
    ...changedPrivileges(scene)
      .filter(counts)
      .map(({ name, on }) =>
        demand(privilegesHeading(name, on), 'expect_privileges', [
          name,
          on,
          after.get('privileges', name, on)?.traits.held ?? [],
        ]),
      ),
    ...written(scene, 'privileges').flatMap((thing) => {
      const table = servedBy(scene, thing.on);
      const inserts = table && after.get('privileges', thing.name, table)?.traits.held?.includes('INSERT');
      return inserts && counts(thing) && thing.traits.held?.includes('USAGE')
        ? [demand(privilegesHeading(thing.name, table), 'expect_can_draw_keys', [thing.name, table])]
        : [];
    }),
  ];
}

/** The table of a new sequence, whose name is the server's choice. */
const servedBy = ({ before, after }: Scene, sequence: string): string | undefined =>
  before.get('relation', sequence) ? undefined : after.get('relation', sequence)?.traits.serves;

const privilegesHeading = (name: string, on: string): Heading => ({
  name: `privileges of ${name}`,
  summary: 'It can do just this, however it was granted.',
  paths: [name, on],
});

const roleHeading = (name: string, ...paths: string[]): Heading => ({
  name: `role ${name}`,
  summary: 'The role is as it should be, and has no further powers.',
  paths: [name, ...paths],
});

function roleDemands({ before, phrasing, calls }: Scene, role: Thing): Demand[] {
  const { name, traits } = role;
  const isOld = before.has(role);
  const attributes = {
    login: traits.login && (isOld || phrasing.speaksOf('login') ? true : 'either'),
    ...pick(traits, ...POWERS),
    noinherit: isOld ? !!traits.noinherit : /inherit/i.test(phrasing.text) ? traits.noinherit : undefined,
    connections: traits.connections ?? (isOld ? null : undefined),
    until: traits.until ?? (isOld ? null : undefined),
  };
  const passwords = Array.from(calls.matchAll(/(?:role|user) +"?([^\s"]+)"?[^;]*?password +'([^']+)'/gi));
  const password = passwords.findLast(([, whose = '']) => whose.toLowerCase() === name.toLowerCase())?.[2];
  return [
    demand(roleHeading(name), 'expect_role', [name], attributes),
    ...(password && phrasing.has(password)
      ? [demand(roleHeading(name), 'expect_password', [name, password])]
      : []),
  ];
}

/** Without those that come and go with the thing that they are on, or with the role. */
function changedPrivileges(scene: Scene): Thing[] {
  const { before, after, phrasing } = scene;
  const exists = (on: string): boolean =>
    !before.things.some(
      (thing) => !after.has(thing) && !thing.on && [thing.name, labelOf(thing)].includes(on),
    );
  const lost = before
    .all('privileges')
    .filter(
      (each) =>
        !after.has(each) && exists(each.on) && (each.name === 'public' || after.get('role', each.name)),
    );
  const newFunctions = after.all('function').filter((each) => !before.has(each));
  const closed = newFunctions
    .filter(({ name }) => phrasing.names(name) && !after.get('privileges', 'public', name))
    .map(({ name }) => ({ kind: 'privileges', on: name, name: 'public', traits: {} }));
  const comesWith = ({ on, name }: Thing): boolean =>
    newFunctions.some((each) => each.name === on && (name === 'public' || !phrasing.names(on))) ||
    !!servedBy(scene, on);
  return [...written(scene, 'privileges').filter((each) => !comesWith(each)), ...lost, ...closed];
}
