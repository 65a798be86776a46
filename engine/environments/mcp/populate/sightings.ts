import { z } from 'zod';
import type { Fields } from '#shared/records.ts';
import { mapStrings } from '#shared/references.ts';
import type { Recording } from '#shared/servers.ts';
import { ifJson, isObject } from '../../../support/json.ts';
import { operationsOf } from '../operations.ts';
import { nounOf, stemOf } from './names.ts';

/** An object in a recorded result that looks like an entity. */
export interface Sighting {
  /** What its place calls it. Those that share an id are later given one name. */
  noun: string;
  /** Whether it was one of a list, which names it better than a field such as "organizer" does. */
  listed: boolean;
  key?: string;
  /** Without the entities that it holds. One that it only points at is an id. */
  fields: Fields;
  inside?: Sighting;
  recording: Recording;
}

/** These say nothing about what they hold. */
const WRAPPER = /^(item|result|data|value|record|content|match|hit|list|response|node|edge|row)?$/;

export const isId = (value: unknown): value is string | number =>
  typeof value === 'number' || (typeof value === 'string' && value !== '');

export const idOf = ({ key, fields }: Sighting): unknown => key && fields[key];

/** Those that are held out stay unseen, since a blueprint is read by whoever writes the handlers. */
export function sightingsIn(recordings: readonly Recording[]): Sighting[] {
  const all: Sighting[] = [];
  const isSound = ({ result, heldOut, corruption }: Recording): boolean =>
    !result.failed && !heldOut && !corruption;
  for (const recording of recordings.filter(isSound)) {
    const visit = (
      value: unknown,
      noun: string,
      listed: boolean,
      inside?: Sighting,
    ): Sighting | undefined => {
      if (Array.isArray(value)) for (const item of value) visit(item, noun, true, inside);
      if (!isObject(value)) return undefined;
      const key = keyIn(value, noun);
      if (!key && (!listed || inside || Object.keys(value).length < 2)) {
        if (!inside) for (const [name, item] of Object.entries(value)) visit(item, nounAt(name, noun), false);
        return undefined;
      }
      const self: Sighting = {
        noun,
        listed,
        key,
        fields: {},
        inside: listed ? inside : undefined,
        recording,
      };
      all.push(self);
      for (const [name, item] of Object.entries(value)) {
        const before = all.length;
        const pointed = visit(item, nounAt(name, noun), false, self);
        if (all.length === before) self.fields[name] = item;
        else if (pointed) self.fields[name] = idOf(pointed);
      }
      return self;
    };
    visit(ifJson(recording.result.text, z.unknown()), nounOf(recording.tool), false);
  }
  const junk = junkIn(recordings);
  const kept = all.filter(({ key, fields, recording: { tool } }) => {
    // With no id, what a change returns may be a mere receipt.
    const isReceipt = !key && !isId(fields.name) && operationsOf([{ tool, arguments: {} }]).length > 0;
    return (
      !isReceipt &&
      !Object.values(fields).some((value) => value !== '' && junk.has(value)) &&
      fields.name !== ''
    );
  });
  for (const { fields } of kept)
    for (const [name, value] of Object.entries(fields))
      if (Array.isArray(value)) fields[name] = value.filter((item) => !junk.has(item));
  return renamed(kept);
}

/** The texts that a corrupted call brought into the server, which later results show like any other. */
function junkIn(recordings: readonly Recording[]): Set<unknown> {
  const junk = new Set<unknown>();
  for (const [at, { corruption, result, arguments: args }] of recordings.entries()) {
    if (!corruption || result.failed) continue;
    const sound = recordings
      .slice(0, at)
      .flatMap((each) => (each.corruption ? [] : [each.result.text, JSON.stringify(each.arguments)]));
    mapStrings(args, (text) => {
      if (!sound.some((each) => each.includes(JSON.stringify(text)))) junk.add(text);
      return text;
    });
  }
  return junk;
}

const nounAt = (name: string, outer: string): string => (WRAPPER.test(stemOf(name)) ? outer : stemOf(name));

const keyIn = (value: Fields, noun: string): string | undefined =>
  Object.keys(value)
    .filter(
      (name) => /(^|_)(id|uuid)$|Id$/.test(name) && ['', noun].includes(stemOf(name)) && isId(value[name]),
    )
    .sort((a, b) => a.length - b.length)[0];

/** One entity under two names, as "organizer" and "person", makes them one type. */
function renamed(all: Sighting[]): Sighting[] {
  const hasAllOf = (whole: Sighting, part: Sighting): boolean =>
    Object.keys(part.fields).filter((name) => name in whole.fields).length >=
    0.8 * Object.keys(part.fields).length;
  const best = new Map<unknown, Sighting[]>();
  for (const each of all.toSorted((a, b) => Number(b.listed && !b.inside) - Number(a.listed && !a.inside)))
    if (each.key) best.set(idOf(each), [...(best.get(idOf(each)) ?? []).slice(0, 20), each]);
  const aliases = new Map<string, string>();
  for (const each of all) {
    // Small numbers are the ids of many types, so the fields must agree too.
    const same = best
      .get(idOf(each))
      ?.find((other) => (typeof idOf(each) === 'string' || sharesText(other, each)) && hasAllOf(other, each));
    if (same && same.noun !== each.noun && !aliases.has(same.noun)) aliases.set(each.noun, same.noun);
  }
  for (const each of all) {
    if (!aliases.has(each.noun)) continue;
    each.noun = aliases.get(each.noun) ?? each.noun;
    each.listed = false;
  }
  return all;
}

const sharesText = (a: Sighting, b: Sighting): boolean =>
  Object.entries(a.fields).some(([name, value]) => typeof value === 'string' && b.fields[name] === value);
