import { isRef, type StoredRecord } from '#shared/records.ts';
import { sha256 } from '../../../../support/hash.ts';
import type { Records } from '../../../shapes/records/store.ts';
import type { Json } from '../../account/account.ts';
import { contentOf, type Property } from '../../account/items.ts';
import { NOWHERE, withDashes } from '../protocol.ts';
import { defined, listIn, unlessEmpty } from './exact.ts';

export interface Option {
  id: string;
  name: string;
  color: string;
  description?: string | null;
}

/** A property's id in the API, which is unique only in its database. Notion gives it URL-encoded. */
export const keyOf = ({ id, meta }: StoredRecord): string => String(meta?.key_id ?? id.slice(0, 4));

export const propertiesOf = (records: Records, database: string): StoredRecord[] =>
  records.childrenOf(database, 'property');

export function findProperty(
  records: Records,
  database: string,
  nameOrId: unknown,
): StoredRecord | undefined {
  const all = propertiesOf(records, database);
  return (
    all.find(({ fields }) => fields.name === nameOrId) ??
    all.find((each) => keyOf(each) === nameOrId || decodeURIComponent(keyOf(each)) === nameOrId)
  );
}

export const relatedDatabase = ({ fields: { relation } }: StoredRecord): string =>
  isRef(relation) ? relation.$ref : NOWHERE;

/** The other side of a two-way relation. */
export const otherSideOf = (records: Records, property: StoredRecord): StoredRecord | undefined =>
  findProperty(records, relatedDatabase(property), property.meta?.synced_id);

/** A rollup's relation, and the property that it rolls up, as far as they are in the state. */
export function sourcesOf(records: Records, { parent, meta }: StoredRecord): (StoredRecord | undefined)[] {
  const { relation_property_id, rollup_property_id } = Object(meta?.rollup);
  const relation = findProperty(records, parent ?? '', relation_property_id);
  return [relation, relation && findProperty(records, relatedDatabase(relation), rollup_property_id)];
}

export const newOption = (name: string, color = 'default'): Option => ({
  id: withDashes(sha256(`option ${name}`).slice(0, 32)),
  name,
  color,
  description: null,
});

/** In their order, which the fields do not tell. */
export function optionsOf({ fields, meta }: StoredRecord): Option[] {
  const names = listIn(fields.options);
  const kept = listIn<Option>(meta?.options).filter(({ name }) => names.includes(name));
  const added = names.filter((name) => !kept.some((option) => option.name === name));
  return [...kept, ...added.map((name) => newOption(name))].map((option) => {
    const prefix = `${option.name}: `;
    const given = listIn(fields.colors).find((each) => each.replace(/\w+$/, '') === prefix);
    return { ...option, color: given?.slice(prefix.length) ?? 'default' };
  });
}

export const optionFields = (options: readonly Option[]): Json => ({
  options: unlessEmpty(options.map(({ name }) => name).sort()),
  colors: unlessEmpty(
    options.flatMap(({ name, color }) => (color === 'default' ? [] : `${name}: ${color}`)).sort(),
  ),
});

export function propertyParts(property: Property): Pick<StoredRecord, 'fields' | 'meta'> {
  const { id, name, type, description } = property;
  const own = contentOf(property) ?? {};
  const { options, groups, format, expression, prefix, database_id, dual_property } = own;
  return {
    fields: defined({
      name,
      type,
      description: description || undefined,
      ...optionFields(listIn(options)),
      format,
      expression,
      prefix: prefix ?? undefined,
      function: own.function,
      source: type === 'rollup' ? `${own.rollup_property_name} of ${own.relation_property_name}` : undefined,
      relation: database_id && { $ref: database_id },
    }),
    meta: defined({
      key_id: id,
      options,
      groups,
      synced_id: Object(dual_property).synced_property_id,
      synced_name: Object(dual_property).synced_property_name,
      rollup: type === 'rollup' ? own : undefined,
    }),
  };
}

export function showProperty(records: Records, property: StoredRecord): Property {
  const { name, type, description } = property.fields;
  const shown = { id: keyOf(property), name, description: description ?? null, type };
  return { ...shown, [String(type)]: settingsOf(records, property) } as Property;
}

function settingsOf(records: Records, property: StoredRecord): Json {
  const { fields, meta = {} } = property;
  switch (fields.type) {
    case 'select':
    case 'multi_select':
      return { options: optionsOf(property) };
    case 'status':
      return { options: optionsOf(property), groups: meta.groups ?? [] };
    case 'number':
      return { format: fields.format ?? 'number' };
    case 'formula':
      return { expression: fields.expression ?? '' };
    case 'unique_id':
      return { prefix: fields.prefix ?? null };
    case 'relation': {
      const database_id = relatedDatabase(property);
      const name =
        otherSideOf(records, property)?.fields.name ?? (!records.find(database_id) && meta.synced_name);
      if (!name) return { database_id, type: 'single_property', single_property: {} };
      const dual_property = { synced_property_name: name, synced_property_id: meta.synced_id };
      return { database_id, type: 'dual_property', dual_property };
    }
    case 'rollup': {
      const [relation, rolledUp] = sourcesOf(records, property);
      return {
        ...Object(meta.rollup),
        ...defined({
          relation_property_name: relation?.fields.name,
          rollup_property_name: rolledUp?.fields.name,
        }),
        function: fields.function,
      };
    }
    default:
      return {};
  }
}
