import type { Arguments } from '#shared/calls.ts';
import type { Corruption } from '#shared/servers.ts';
import { isResultReference } from '../../../sandboxes/results.ts';
import { isObject } from '../../../support/json.ts';
import { type Schema, type Slot, slotsOf, withValue } from './slots.ts';

const LONG = 300;
const ABSENT = 'does-not-exist';
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const ORDERED = /^\d{4}-\d\d-\d\d/;
const NAMES_SOMETHING = /(^|_)(id|ids|key)$|Ids?$/;

export interface ValidCall {
  arguments: Arguments;
  schema: Schema;
  readOnly: boolean;
  /** The texts that earlier calls sent, which are likely to name things. */
  earlier: ReadonlySet<unknown>;
}

/** Each way's corrupted arguments for a valid call. A way that does not apply gives none. */
export const CORRUPTIONS: Record<Corruption, (call: ValidCall) => Arguments[]> = {
  'wrong-type': (call) => replacing(call, wrongTypes),
  'schema-violation': (call) => replacing(call, violations),
  'boundary-value': (call) => replacing(call, boundaries),
  'semantic-conflict': (call) => [
    // What has been made is there already, and what has been deleted is gone.
    ...(call.readOnly ? [] : [call.arguments]),
    ...replacing(call, (slot) => [...absentees(slot, call), ...reversals(slot)]),
  ],
};

const replacing = (call: ValidCall, valuesFor: (slot: Slot) => unknown[]): Arguments[] =>
  slotsOf(call.arguments, call.schema).flatMap((slot) =>
    valuesFor(slot).map((value) => withValue(call.arguments, slot.path, value)),
  );

const isNumber = ({ value, schema }: Slot): boolean =>
  typeof value === 'number' || (isResultReference(value) && /number|integer/.test(String(schema.type)));

function wrongTypes(slot: Slot): unknown[] {
  const { path, value } = slot;
  if (path.length === 0) return [];
  if (isNumber(slot)) return ['many', [value]];
  if (typeof value === 'string') return [42, [value], true, null];
  if (Array.isArray(value)) return ['all', { items: value }, null];
  return isObject(value) ? ['this', [value]] : ['yes'];
}

function violations({ value, schema }: Slot): unknown[] {
  if (isObject(value)) {
    const required = Array.isArray(schema.required) ? schema.required : [];
    return [
      ...required.filter((key) => key in value).map((key) => withValue(value, [key], undefined)),
      ...(schema.additionalProperties === false ? [{ ...value, unexpected: true }] : []),
    ];
  }
  return typeof value === 'string' && (schema.enum || schema.format || schema.pattern) ? ['not valid!'] : [];
}

function boundaries(slot: Slot): unknown[] {
  const { value, schema } = slot;
  if (isNumber(slot)) {
    const { minimum = 0, maximum = 2 ** 31 - 1 } = schema;
    return [minimum - 1, minimum, maximum, maximum + 1];
  }
  if (typeof value === 'string')
    return ['', ' ', 'x'.repeat(Math.min(schema.maxLength ?? LONG, 10 * LONG) + 1)];
  return Array.isArray(value) && value.length > 0 ? [[], [...value, value[0]]] : [];
}

/** In place of what names something, a name of the same form that nothing has. */
function absentees(slot: Slot, { earlier }: ValidCall): unknown[] {
  const { path, value, schema } = slot;
  const isId = NAMES_SOMETHING.test(path.findLast((key) => !/^\d+$/.test(key)) ?? '');
  if (isNumber(slot)) return isId || isResultReference(value) ? [987_654_321] : [];
  if (typeof value !== 'string' || schema.enum || ORDERED.test(value)) return [];
  if (UUID.test(value) || schema.format === 'uuid') return ['00000000-0000-4000-8000-000000000000'];
  return isId || isResultReference(value) || earlier.has(value) ? [ABSENT] : [];
}

/** An end before its start. */
function reversals({ value }: Slot): unknown[] {
  if (!isObject(value)) return [];
  const [first, second] = Object.keys(value).filter((key) => ORDERED.test(String(value[key])));
  return first && second ? [{ ...value, [first]: value[second], [second]: value[first] }] : [];
}
