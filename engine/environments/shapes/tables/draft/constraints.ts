import { isDeepStrictEqual } from 'node:util';
import { pick, type Thing } from './catalog.ts';
import { type Demand, demand, type Heading } from './demand.ts';
import { isDesigned } from './designed.ts';
import type { Freedom } from './freedom.ts';
import type { Topic } from './phrasing.ts';
import { probe } from './probes.ts';
import { type Scene, written } from './scene.ts';

/** Any of these serves an ordinary look-up. */
const PLAIN_METHODS = ['btree', 'hash', 'brin'];

/** Indexes and constraints, by what they cover and enforce. */
export async function constraintDemands(scene: Scene, freedom: Freedom): Promise<Demand[]> {
  const demands = written(scene, 'foreign key').flatMap((key) => foreignKeyDemands(scene, key, freedom));
  for (const index of written(scene, 'index')) demands.push(...(await indexDemands(scene, index, freedom)));
  const limited = written(scene, 'column').filter(
    ({ on, traits }) => traits.limits && isWholeTable(scene.after.get('relation', on)),
  );
  for (const thing of [...written(scene, 'check'), ...limited])
    demands.push(...(await limitDemands(scene, thing)));
  return demands;
}

const isWholeTable = (relation?: Thing): boolean =>
  relation?.traits.form === 'table' && !relation.traits.bound;

const headingOf = (name: string, summary: string, { on, name: own }: Thing, columns: string[]): Heading => ({
  name: `${name} ${on}`,
  summary,
  paths: [on, own, ...columns],
});

/** One that the solution gives a new column of its own accord is not demanded. */
const isAsked = (scene: Scene, { on, name }: Thing, columns: string[], topic: Topic): boolean =>
  scene.phrasing.speaksOf(topic) ||
  scene.phrasing.prescribes(name) ||
  !columns.some((column) => isDesigned(scene, on, column));

const nameOf = ({ phrasing }: Scene, { name }: Thing): string | undefined =>
  phrasing.prescribes(name) ? name : undefined;

const columnsIn = ({ after }: Scene, table: string, sql: string): string[] => {
  const names = Array.from(
    sql.matchAll(/'[^']*'|::\w+|"((?:[^"]|"")*)"|([\p{L}_][\p{L}\d_$]*)(?![\w(])/gu),
    (match) => match[1] ?? match[2],
  );
  return after.columnNames(table).filter((name) => names.includes(name));
};

async function indexDemands(scene: Scene, index: Thing, freedom: Freedom): Promise<Demand[]> {
  const { phrasing } = scene;
  const { on: table, traits } = index;
  const { keys = [], unique, where, method = '', classes = [] } = traits;
  const columns = scene.after
    .columnNames(table)
    .filter((name) => keys.includes(name) || columnsIn(scene, table, `${keys}`).includes(name));
  const inherited =
    !scene.before.get('relation', table) && !columns.some((name) => isDesigned(scene, table, name));
  const asked = unique
    ? isAsked(scene, index, columns, 'unique')
    : (scene.isTuned ? phrasing.has(index.name) : phrasing.speaksOf('index')) ||
      scene.before.has(index) ||
      inherited;
  if (!asked || columns.some((name) => freedom.isOptional(table, name))) return [];

  const own = where ? columnsIn(scene, table, where) : [];
  const probed = where && (await probe(scene, table, own, where));
  // An index that was there before is not the one that is asked for.
  const covering = scene.after
    .all('index', table)
    .filter(
      (old) => !unique && scene.before.shares(old) && keys.every((key, at) => old.traits.keys?.[at] === key),
    );
  const isPrimary = traits.primary && (phrasing.speaksOf('primary') || inherited || scene.before.has(index));
  const heading = unique
    ? headingOf('unique keys of', 'No two rows can have the same values here.', index, columns)
    : headingOf('index on', 'An index covers these columns.', index, columns);
  return [
    demand(heading, 'expect_index', [table, keys], {
      unique,
      primary: isPrimary || undefined,
      name: nameOf(scene, index),
      besides: covering.length > 0 ? covering.map(({ name }) => name) : undefined,
      where: probed ? { like: where, columns: own, holds: probed.yes, omits: probed.no } : undefined,
      method:
        phrasing.has(method) ||
        (method === 'btree' && phrasing.has('b-tree')) ||
        !PLAIN_METHODS.includes(method)
          ? method
          : undefined,
      classes: classes.some((name) => phrasing.has(name)) || method !== 'btree' ? traits.classes : undefined,
      descending: phrasing.speaksOf('descending') && keys.length > 1 ? traits.descending : undefined,
      include: phrasing.speaksOf('include') ? traits.include : undefined,
    }),
  ];
}

function foreignKeyDemands(scene: Scene, key: Thing, freedom: Freedom): Demand[] {
  const { columns = [], target = '', to = [], on_delete, on_update, deferrable, unproven } = key.traits;
  if (!isAsked(scene, key, columns, 'reference') || to.some((name) => freedom.isOptional(target, name)))
    return [];
  const { phrasing, before } = scene;
  const action = (value: unknown): unknown =>
    value === 'restrict' && !phrasing.has('restrict') ? undefined : value;
  const isOpen =
    on_delete && !before.has(key) && !/cascad|delet|remov|set null|restrict/i.test(phrasing.text);
  const heading = headingOf('foreign keys of', 'These columns can refer only to rows that exist.', key, [
    ...columns,
    target,
  ]);
  return [
    demand(heading, 'expect_foreign_key', [key.on, columns, target, to], {
      name: nameOf(scene, key),
      on_delete: isOpen ? 'either' : action(on_delete),
      on_update: before.has(key) || /updat|chang/i.test(phrasing.text) ? action(on_update) : undefined,
      deferrable: before.has(key) || /defer/i.test(phrasing.text) ? deferrable : undefined,
      unproven: unproven && 'either',
    }),
  ];
}

/** Of a check, or of a column whose type is an enum or a domain. */
async function limitDemands(scene: Scene, thing: Thing): Promise<Demand[]> {
  const { on: table, kind, name, traits } = thing;
  const columns = kind === 'check' ? (traits.columns ?? []) : [name];
  if (columns.length === 0 || !isAsked(scene, thing, columns, 'limit')) return [];
  // The verifier tries every check that touches these columns, with NULL in the others.
  const checks = scene.after
    .all('check', table)
    .filter((each) => each.traits.columns?.some((column) => columns.includes(column)));
  const others = scene.after.all('column', table).filter((each) => !columns.includes(each.name));
  const nulls = others.map(
    (each) =>
      `(NULL::${scene.after.get('relation', table)?.traits.sql})."${each.name.replaceAll('"', '""')}"`,
  );
  const passes = checks.map((check) => `(${check.traits.definition}) IS NOT FALSE`).join(' AND ') || 'true';
  const condition = `(SELECT ${passes} FROM (SELECT ${nulls.join(', ')}) others)`;
  const types = columns.map((column) => scene.after.get('column', column, table)?.traits.limits);
  const { yes, no, unfit } = await probe(scene, table, columns, condition, traits.definition ?? '');

  const heading = headingOf(
    'limits on',
    'Values beyond the limits are refused, and no others.',
    thing,
    columns,
  );
  const mayBeRequired = columns.length === 1 && isDesigned(scene, table, columns[0] ?? '');
  const allows = yes.filter((row) => !(mayBeRequired && isDeepStrictEqual(row, [null])));
  const refuses = types.some(Boolean) ? [...no, ...unfit] : no;
  const demands = [demand(heading, 'expect_limits', [table, columns], { allows, refuses })];
  if (kind === 'check' && nameOf(scene, thing))
    demands.push(
      demand(heading, 'expect_thing', ['check', name, table], {
        unproven: false,
        ...pick(traits, 'unproven'),
      }),
    );
  else if (kind === 'check' && refuses.length === 0)
    demands.push(demand(heading, 'expect_some', ['check', table], { columns }));
  return demands;
}
