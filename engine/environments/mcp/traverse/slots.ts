import type { Arguments } from '#shared/calls.ts';
import { isObject } from '../../../support/json.ts';

/** The little of JSON Schema that corruptions go by. */
export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  required?: string[];
  additionalProperties?: unknown;
  enum?: unknown[];
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  $ref?: string;
  anyOf?: Schema[];
}

/** A value at any depth of a call's arguments, with what the schema says of it. */
export interface Slot {
  path: string[];
  value: unknown;
  schema: Schema;
}

/** The arguments themselves come first. */
export function slotsOf(args: Arguments, root: Schema = {}): Slot[] {
  const resolve = (given: Schema | undefined): Schema => {
    // Of "this or null", the first is the one that says something.
    const schema = given?.anyOf?.[0] ?? given;
    const target = schema?.$ref
      ?.split('/')
      .slice(1)
      .reduce<unknown>((at, key) => (isObject(at) ? at[key] : undefined), root);
    return [target, schema].find(isObject) ?? {};
  };
  const slots: Slot[] = [{ path: [], value: args, schema: resolve(root) }];
  for (const { path, value, schema } of slots) {
    for (const [key, item] of Object.entries(typeof value === 'object' ? (value ?? {}) : {})) {
      const inner = Array.isArray(value) ? schema.items : schema.properties?.[key];
      slots.push({ path: [...path, key], value: item, schema: resolve(inner) });
    }
  }
  return slots;
}

/** A copy with another value at that path. Undefined takes a field out. */
export function withValue<T>(whole: T, [key, ...rest]: readonly string[], value: unknown): T {
  if (key === undefined) return value as T;
  if (Array.isArray(whole))
    return whole.map((item, at) => (String(at) === key ? withValue(item, rest, value) : item)) as T;
  const changed = { ...whole, [key]: withValue((whole as Arguments)[key], rest, value) };
  if (changed[key] === undefined) delete changed[key];
  return changed;
}
