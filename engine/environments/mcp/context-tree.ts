import { TaskwrightError } from '#shared/errors.ts';
import type { Fields, StoredRecord } from '#shared/records.ts';
import { type EntityType, USER } from '#shared/servers.ts';
import { isObject } from '../../support/json.ts';
import { mapRefs } from '../shapes/records/refs.ts';
import type { Records } from '../shapes/records/store.ts';
import { checkTypes } from './entity-types.ts';

/** The user, as JSON: fields, and collections that hold entities by id, which may have collections too. */
export type ContextTree = Fields;

/** The root first. An entity's id is its record's path, since only a collection keeps its ids apart. */
export function recordsOf(user: ContextTree, types: readonly EntityType[]): StoredRecord[] {
  checkTypes(types);
  const records: StoredRecord[] = [];
  const byKey = new Map<string, string>();
  const add = (id: string, parent: string | null, entity: Fields, type?: EntityType): void => {
    const kind = type?.name ?? USER;
    const below = types.filter((each) => each.parent === kind);
    // A key is not compared, unless it is the title too. It is kept only where the record's id cannot give it back.
    const isKey = (name: string): boolean => name === type?.key && name !== type.title;
    const isKept = (name: string): boolean =>
      isKey(name) ? entity[name] !== keyOf(id) : !below.some(({ collection }) => collection === name);
    const part = (unread: boolean): Fields =>
      Object.fromEntries(
        Object.entries(entity).filter(
          ([name]) => isKept(name) && (isKey(name) || !!type?.volatile.includes(name)) === unread,
        ),
      );
    const meta = part(true);
    records.push({ id, kind, parent, fields: part(false), ...(Object.keys(meta).length > 0 && { meta }) });
    for (const child of below) {
      const held = entity[child.collection] ?? {};
      if (!isObject(held) || !Object.values(held).every(isObject))
        throw new TaskwrightError(
          'bad-input',
          `${id}/${child.collection} must hold an object for each ${child.name}, by its id.`,
        );
      for (const [key, each] of Object.entries(held)) {
        const path = `${id}/${child.collection}/${encodeURIComponent(key)}`;
        const known = `${child.name} ${JSON.stringify(idOf(child, key, each as Fields))}`;
        if (!byKey.has(known)) byKey.set(known, path);
        add(path, id, each as Fields, child);
      }
    }
  };
  add(USER, null, user);

  const linked = (value: unknown, target: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => linked(item, target));
    const $ref = byKey.get(`${target} ${JSON.stringify(value)}`);
    return $ref ? { $ref } : value;
  };
  for (const { kind, fields } of records) {
    for (const [name, target] of Object.entries(types.find((type) => type.name === kind)?.references ?? {}))
      if (Object.hasOwn(fields, name)) fields[name] = linked(fields[name], target);
  }
  return records;
}

/** As tools and references give it. JSON's keys are texts, so only the entity can say that its id is a number. */
function idOf(type: EntityType | undefined, key: string, entity: Fields | undefined): string | number {
  const own = type?.key && entity?.[type.key];
  return typeof own === 'number' && String(own) === key ? own : key;
}

const keyOf = (id: string): string => decodeURIComponent(id.slice(id.lastIndexOf('/') + 1));

export function contextTreeOf(
  records: Records,
  types: readonly EntityType[],
  record = records.root,
): ContextTree {
  const key = types.find(({ name }) => name === record.kind)?.key;
  const collections = types
    .filter(({ parent }) => parent === record.kind)
    .map(({ name, collection }) => [
      collection,
      Object.fromEntries(
        records
          .childrenOf(record.id, name)
          .map((child) => [keyOf(child.id), contextTreeOf(records, types, child)]),
      ),
    ]);
  const idAt = (id: string): string | number => {
    const target = records.find(id);
    const type = types.find(({ name }) => name === target?.kind);
    return idOf(type, keyOf(id), { ...target?.fields, ...target?.meta });
  };
  return {
    ...(key && { [key]: keyOf(record.id) }),
    ...mapRefs(record.fields, ({ $ref }) => idAt($ref)),
    ...record.meta,
    ...Object.fromEntries(collections),
  };
}

export interface Entity {
  type: EntityType;
  id: string | number;
  /** With its collections. */
  fields: Fields;
  parent?: Entity;
}

/** Each before its children. */
export function entitiesOf(holder: ContextTree, types: readonly EntityType[], parent?: Entity): Entity[] {
  return types
    .filter((type) => type.parent === (parent?.type.name ?? USER))
    .flatMap((type) =>
      Object.entries(holder[type.collection] ?? {}).flatMap(([key, fields]) => {
        if (!isObject(fields)) return [];
        const entity = { type, id: idOf(type, key, fields), fields, parent };
        return [entity, ...entitiesOf(fields, types, entity)];
      }),
    );
}
