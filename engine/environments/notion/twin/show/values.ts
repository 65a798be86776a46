import type { StoredRecord } from '#shared/records.ts';
import type { Records } from '../../../shapes/records/store.ts';
import type { Value } from '../../account/items.ts';
import { PER_GROUP, rollUp } from '../query/rollup.ts';
import { listIn, recall } from '../records/exact.ts';
import { keyOf, newOption, optionsOf, relatedDatabase, sourcesOf } from '../records/properties.ts';
import { FORMS, fieldOf, relatedIds } from '../records/values.ts';
import { type User, usersOf } from '../users.ts';
import { stampsOf } from './stamps.ts';

/** The one property of a page that is in no database. */
export const TITLE: StoredRecord = {
  id: 'title',
  kind: 'property',
  parent: null,
  fields: { name: 'title', type: 'title' },
  meta: { key_id: 'title' },
};

/** In full, however long it is. */
export function showValue(records: Records, row: StoredRecord, property: StoredRecord): Value {
  const type = String(property.fields.type);
  return { id: keyOf(property), type, [type]: contentOfValue(records, row, property) } as Value;
}

function contentOfValue(records: Records, row: StoredRecord, property: StoredRecord): unknown {
  const type = String(property.fields.type);
  const form = FORMS[type];
  const held = form && recall(row, fieldOf(property), form);
  const captured = capturedIn(row, property);
  const optionFor = (given: unknown): unknown => {
    const { name } = Object(given);
    const { id, color } = optionsOf(property).find((option) => option.name === name) ?? newOption(name);
    return { id, name, color };
  };
  switch (type) {
    case 'select':
    case 'status':
      return held ? optionFor(held) : null;
    case 'multi_select':
      return listIn(held).map(optionFor);
    case 'people':
      return listIn<Partial<User>>(held).flatMap((person) =>
        person.id ? [person] : usersOf(records).filter(({ name }) => name === person.name),
      );
    case 'relation':
      return liveIds(records, row, property).map((id) => ({ id }));
    case 'rollup':
      return rolledUp(records, row, property) ?? captured ?? unknownRollup(String(property.fields.function));
    case 'formula':
      return captured ?? { type: 'string', string: null };
    case 'unique_id':
      return { prefix: property.fields.prefix ?? null, number: Object(captured).number ?? null };
    case 'created_time':
    case 'created_by':
    case 'last_edited_time':
    case 'last_edited_by':
      return stampsOf(row)[type];
    default:
      return form ? held : (captured ?? {});
  }
}

/** Rows that are archived drop out. Those of a database outside the state cannot be told apart. */
function liveIds(records: Records, row: StoredRecord, property: StoredRecord): string[] {
  const ids = relatedIds(row, property);
  if (!records.find(relatedDatabase(property))) return ids;
  return ids.filter((id) => records.find(id) && !records.isHidden(records.get(id)));
}

/** The rolled-up property's value in each related row. Undefined if those rows are outside the state. */
export function valuesRolledUp(
  records: Records,
  row: StoredRecord,
  rollup: StoredRecord,
): Value[] | undefined {
  const [relation, property] = sourcesOf(records, rollup);
  if (!relation || !property || property.fields.type === 'rollup') return undefined;
  return liveIds(records, row, relation).map((id) => showValue(records, records.get(id), property));
}

function rolledUp(records: Records, row: StoredRecord, rollup: StoredRecord): unknown {
  const fn = String(rollup.fields.function);
  const values = PER_GROUP.includes(fn) ? undefined : valuesRolledUp(records, row, rollup);
  return values && rollUp(fn, values);
}

const unknownRollup = (fn: string): unknown =>
  PER_GROUP.includes(fn) ? { type: 'number', number: null, function: fn } : rollUp(fn, []);

const capturedIn = ({ meta }: StoredRecord, property: StoredRecord): unknown =>
  Object(meta?.computed)[keyOf(property)];

/** Whether it is shown as empty only because the twin cannot compute it, and the capture had no such value. */
export function isUnknown(records: Records, row: StoredRecord, property: StoredRecord): boolean {
  const { type } = property.fields;
  const isKept = type === 'formula' || (type === 'rollup' && !rolledUp(records, row, property));
  return isKept && capturedIn(row, property) === undefined;
}
