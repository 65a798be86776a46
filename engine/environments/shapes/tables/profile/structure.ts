import type { DatabaseObject } from '#shared/database.ts';
import { count, sample } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import { type Relation, type Schema, titleOf } from '#shared/schema.ts';
import { counted, finding, groupsOf, quoted } from '../../../../profiles/findings.ts';
import type { Database } from '../database.ts';
import type { Outline } from '../outline.ts';

const MOST_NAMED = 12;
const PLURALS = {
  view: 'views',
  'materialized view': 'materialized views',
  function: 'functions',
  procedure: 'procedures',
  trigger: 'triggers',
  type: 'types',
  domain: 'domains',
  extension: 'extensions',
};

const pathsOf = (objects: readonly { path: string }[]): string[] => objects.map(({ path }) => path);
const listOf = (objects: readonly { name: string }[]): string =>
  quoted(
    objects.map(({ name }) => name),
    MOST_NAMED,
  );

export function describeTables(tables: readonly Relation[], all: readonly Relation[]): Finding[] {
  return tables.map(({ path, rows = 0, columns, key, ...table }) => {
    const partitions = all.filter(({ parent }) => parent === path).length;
    const text = [
      `${count(rows, 'row')} in ${titleOf(table)}, with the columns ${listOf(columns)}.`,
      key.length > 0 && `Its key is ${quoted(key, MOST_NAMED)}.`,
      partitions > 0 && `It has ${count(partitions, 'partition')}.`,
    ];
    return finding('entity', text.filter(Boolean).join(' '), [path]);
  });
}

export function describeForeignKeys({ relations, foreignKeys }: Schema): Finding[] {
  const titles = new Map(relations.map((relation) => [relation.path, titleOf(relation)]));
  return groupsOf(foreignKeys, ({ from }) => from).map((keys) => {
    const [{ from }] = keys;
    const targets = keys.map(
      ({ columns, to }) => `${to === from ? 'itself' : titles.get(to)} by ${quoted(columns)}`,
    );
    const text = `${titles.get(from)} refers to ${sample(targets, MOST_NAMED)}.`;
    return finding('relation', text, [from, ...keys.map(({ to }) => to)]);
  });
}

export function findOddTables(tables: readonly Relation[]): Finding[] {
  const report = (found: Relation[], one: string, several: string): Finding[] => {
    const text = `${counted(found.length, 'table', one, several)}: ${listOf(found)}.`;
    return found.length > 0 ? [finding('outlier', text, pathsOf(found))] : [];
  };
  return [
    ...report(
      tables.filter(({ key }) => key.length === 0),
      'has no primary key',
      'have no primary key',
    ),
    ...report(
      tables.filter(({ rows }) => !rows),
      'is empty',
      'are empty',
    ),
  ];
}

export function describeOtherObjects({ entries }: Database): Finding[] {
  return Object.entries(PLURALS).flatMap(([kind, plural]) => {
    const found = [...entries.values()].filter((object) => object.kind === kind);
    const text = `${count(found.length, kind, plural)}: ${listOf(found)}.`;
    return found.length > 0 ? [finding('entity', text, pathsOf(found))] : [];
  });
}

/** Roles, what has grants, and each table's row security. */
export function describeAccess({ entries }: Database, outline: Outline): Finding[] {
  const ofKind = (...kinds: string[]): DatabaseObject[] =>
    [...entries.values()].filter(({ kind }) => kinds.includes(kind));
  // Every cluster has its first superuser, which nothing creates.
  const roles = ofKind('role').filter(({ sql }) => sql.startsWith('CREATE'));
  const [members, grants] = [ofKind('membership'), ofKind('acl')];
  const told = [
    `${count(roles.length, 'role')}: ${listOf(roles)}.`,
    members.length > 0 && `Memberships: ${listOf(members)}.`,
    grants.length > 0 && `There are grants on ${listOf(grants)}.`,
  ];
  const secured = groupsOf(ofKind('policy', 'row security'), (object) => outline.ownerOf(object)?.path ?? '');
  return [
    ...(roles.length > 0
      ? [finding('entity', told.filter(Boolean).join(' '), pathsOf([...roles, ...grants]))]
      : []),
    ...secured.map((objects) => {
      const policies = objects.filter(({ kind }) => kind === 'policy');
      const state = policies.length < objects.length ? 'on' : 'off';
      const has = count(policies.length, 'policy', 'policies');
      const text = `Row security is ${state} for ${outline.ownerOf(objects[0])?.name}, which has ${has}.`;
      return finding('entity', text, pathsOf(objects));
    }),
  ];
}
