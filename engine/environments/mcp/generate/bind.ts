import type { Faker } from '@faker-js/faker';
import type { Arguments } from '#shared/calls.ts';
import type { Fields } from '#shared/records.ts';
import type { EntityType } from '#shared/servers.ts';
import { isObject } from '../../../support/json.ts';
import type { Entity } from '../context-tree.ts';
import { lineOf } from '../entity-types.ts';
import { operationsOf } from '../operations.ts';
import { stemOf } from '../populate/names.ts';
import { isTime } from '../populate/times.ts';
import { type KnownTool, parametersOf, plain, type Schema } from './toolkit.ts';

/** Stands for an entity's id among a call's arguments. */
export class Use {
  readonly entity: Entity;

  constructor(entity: Entity) {
    this.entity = entity;
  }
}

/** A call, with a `Use` wherever it takes an id. */
export interface Bound {
  tool: KnownTool;
  arguments: Arguments;
}

export interface Scene {
  faker: Faker;
  types: readonly EntityType[];
  /** All that can be used, and those of them that the chain has touched or that these refer to. */
  entities: readonly Entity[];
  related: readonly Entity[];
  /** The fields of an entity that is not in the tree, to take new values from. */
  fresh: Fields;
}

const SHARE_RELATED = 0.75;
const SHARE_OPTIONAL = 0.6;

export const ancestorsOf = ({ parent }: Entity): Entity[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

export const refersTo = (holder: Entity, target: Entity): boolean =>
  Object.entries(holder.type.references).some(
    ([field, type]) => type === target.type.name && [holder.fields[field]].flat().includes(target.id),
  );

export function mapUses<T>(value: T, change: (entity: Entity) => unknown): T {
  if (value instanceof Use) return change(value.entity) as T;
  if (Array.isArray(value)) return value.map((item) => mapUses(item, change)) as T;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapUses(item, change)])) as T;
}

export function usesIn(value: unknown): Entity[] {
  const used: Entity[] = [];
  mapUses(value, (entity) => used.push(entity));
  return used;
}

/** Undefined if something that it must be given cannot be had. */
export function bind(tool: KnownTool, scene: Scene): Bound | undefined {
  const { faker, fresh } = scene;
  const chosen: Entity[] = [];
  const [operation] = operationsOf([{ tool: tool.name, arguments: {} }]);
  const creates = operation === 'create';
  const fieldFor = (name: string, from: Fields): unknown =>
    Object.entries(from).find(([field]) => stemOf(field) === stemOf(name))?.[1];
  const depthOf = (name: string): number => lineOf(tool.takes.get(name)?.name ?? '', scene.types).length;

  function entityFor(name: string, type: EntityType): Use | undefined {
    // A parent that is asked for by its own name is where the thing is, and not where it goes.
    const home =
      stemOf(name) === stemOf(type.name) && chosen.flatMap(ancestorsOf).find((each) => each.type === type);
    const free = (all: readonly Entity[]): Entity[] =>
      all.filter((each) => each.type === type && !chosen.includes(each));
    // What is taken off a list must be on it.
    const likely =
      operation === 'delete'
        ? scene.entities.filter((each) => chosen.some((other) => refersTo(other, each)))
        : [];
    const near = faker.datatype.boolean(SHARE_RELATED)
      ? free(likely.length > 0 ? likely : scene.related)
      : [];
    const pool = near.length > 0 ? near : free(scene.entities);
    const entity = home && faker.datatype.boolean(0.9) ? home : pool[0] && faker.helpers.arrayElement(pool);
    if (entity) chosen.push(entity);
    return entity && new Use(entity);
  }

  function objectFor(schema: Schema, from: Fields): Arguments | undefined {
    const all = parametersOf(schema);
    const required = (schema.required ?? []).flatMap((wanted) => all.filter(([name]) => name === wanted));
    const optional = all.filter(
      ([name]) => !schema.required?.includes(name) && (fieldFor(name, from) ?? '') !== '',
    );
    // An edit must be told something to change, and a time moves with the others.
    const isBare = required.every(([name]) => tool.takes.has(name));
    const [[one = ''] = []] = isBare && !creates ? faker.helpers.arrayElements(optional, 1) : [];
    const isWanted = (name: string): boolean =>
      creates
        ? faker.datatype.boolean(SHARE_OPTIONAL)
        : name === one || [name, one].every((each) => isTime(fieldFor(each, from)));
    const wanted = [...required, ...optional.filter(([name]) => isWanted(name))];
    const values = new Map(
      wanted
        .toSorted(([a], [b]) => depthOf(b) - depthOf(a))
        .map(([name, each]) => [name, valueFor(name, each, from)]),
    );
    if (required.some(([name]) => values.get(name) === undefined)) return undefined;
    return Object.fromEntries(
      wanted.flatMap(([name]) => (values.get(name) === undefined ? [] : [[name, values.get(name)]])),
    );
  }

  function valueFor(name: string, schema: Schema, from: Fields): unknown {
    const [type, own] = [tool.takes.get(name), fieldFor(name, from)];
    if (schema.items) {
      if (!type && Array.isArray(own) && own.length > 0 && !schema.items.properties) return own;
      const length = type && creates ? faker.number.int({ min: 1, max: 3 }) : 1;
      const items = Array.from({ length }, () => valueFor(name, plain(schema.items ?? {}), from));
      return items[0] === undefined ? undefined : items.filter((item) => item !== undefined);
    }
    if (schema.properties) return objectFor(schema, isObject(own) ? own : from);
    if (type) return entityFor(name, type);
    if (schema.enum?.length) return faker.helpers.arrayElement(schema.enum);
    if (schema.type === 'boolean') return true;
    if (own !== undefined && own !== null && typeof own !== 'object') return own;
    const examples = [...(tool.examples.get(name) ?? []), ...(schema.examples ?? [])];
    if (examples.length > 0) return faker.helpers.arrayElement(examples);
    if (schema.type === 'integer' || schema.type === 'number') return schema.minimum ?? 1;
    return tool.subject && !tool.subject.references[name] ? from[tool.subject.title] : undefined;
  }

  const args = objectFor(tool.schema, fresh);
  return args && { tool, arguments: args };
}
