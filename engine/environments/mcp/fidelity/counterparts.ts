import { z } from 'zod';
import type { Arguments } from '#shared/calls.ts';
import type { Recording } from '#shared/servers.ts';
import { ifJson, isObject } from '../../../support/json.ts';
import { slotsOf } from '../traverse/slots.ts';

const TIME = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?`;
const TOKEN = new RegExp(String.raw`${TIME}|\d{10}\.\d+|[\w-]+|[^]`, 'g');
const IS_TIME = new RegExp(`^${TIME}$`);
/** Seconds or milliseconds. */
const IS_EPOCH = /^\d{10}(\d{3}|\.\d+)?$/;
/** Letters and digits mixed, or a long number. */
const LOOKS_LIKE_ID = /^(?:(?=.*\d)(?=.*[a-z])[\w-]{6,}|\d{7,})$/i;
const ID_KEY = /(^|_)(id|uuid|guid)s?$|[a-z](Id|ID)s?$/;
/** A time this close to its call is the server's "now". One without a zone may be from any. */
const [NEAR_MS, NEAR_WITHOUT_ZONE_MS] = [5 * 60_000, 15 * 3_600_000];

type Leaf = string | number;

const isLeaf = (value: unknown): value is Leaf => typeof value === 'string' || typeof value === 'number';
const isIdAt = (path: readonly string[]): boolean =>
  ID_KEY.test(path.findLast((key) => !/^\d+$/.test(key)) ?? '');
const tokensOf = (value: Leaf): string[] => String(value).match(TOKEN) ?? [];
const parse = (text: string): unknown => ifJson(text, z.looseObject({}).or(z.array(z.unknown()))) ?? text;
const quote = (value: unknown): string =>
  (JSON.stringify(value) ?? 'nothing').replace(/^(.{120}).+$/su, '$1…');

/**
 * What a simulation made up in place of each id and time that the real server made up, in one session.
 * An id keeps its counterpart, which no other may have. Whatever a caller sent must come back as it is.
 */
export class Counterparts {
  readonly #ids = new Map<string, Leaf>();
  readonly #times = new Map<string, Leaf>();
  readonly #given = new Set<string>();
  #at = Number.NaN;

  /** A recording's arguments, as they would be sent to the simulation. */
  translate(args: Arguments): Arguments {
    const translate = (value: unknown, path: string[]): unknown => {
      if (Array.isArray(value)) return value.map((item) => translate(item, path));
      if (isObject(value))
        return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, translate(item, [key])]));
      if (!isLeaf(value)) return value;
      const find = (real: string, isId = false): Leaf | undefined =>
        this.#times.get(real) ?? (isId || real.length >= 6 ? this.#ids.get(real) : undefined);
      const whole = find(String(value), isIdAt(path));
      // A corrupted call must keep its wrong type.
      if (whole !== undefined) return typeof value === 'string' ? String(whole) : whole;
      return typeof value === 'string'
        ? value.replace(TOKEN, (token) => String(find(token) ?? token))
        : value;
    };
    return translate(args, []) as Arguments;
  }

  /** The first difference in content, if there is one. It learns counterparts from all of the result. */
  compare({ arguments: args, result, at = '' }: Recording, simulated: string): string | undefined {
    this.#at = Date.parse(at);
    const sent = slotsOf(args)
      .flatMap(({ path, value }) => {
        if (!isLeaf(value)) return [];
        return isIdAt(path) ? [String(value)] : tokensOf(value).filter((token) => token.length >= 6);
      })
      .filter((each) => !this.#given.has(each));
    for (const each of sent) this.#given.add(each);
    const [first] = this.#differences(parse(result.text), parse(simulated), []);
    // An id that was refused may yet be made up.
    if (result.failed) for (const each of sent) this.#given.delete(each);
    return first;
  }

  #differences(real: unknown, simulated: unknown, path: string[]): string[] {
    const differ = (a: string, b: string): string[] => [
      `${path.length > 0 ? `At ${path.join('.')}, expected` : 'Expected'} ${a}, found ${b}.`,
    ];
    if (Array.isArray(real) && Array.isArray(simulated)) {
      if (real.length !== simulated.length)
        return differ(`a list of ${real.length}`, String(simulated.length));
      return real.flatMap((item, at) => this.#differences(item, simulated[at], [...path, String(at)]));
    }
    if (isObject(real) && isObject(simulated))
      return Object.keys({ ...real, ...simulated }).flatMap((key) =>
        this.#differences(real[key], simulated[key], [...path, key]),
      );
    const agree = isLeaf(real) && isLeaf(simulated) ? this.#agree(real, simulated, path) : real === simulated;
    return agree ? [] : differ(quote(real), quote(simulated));
  }

  #agree(real: Leaf, simulated: Leaf, path: string[]): boolean {
    if (typeof real !== typeof simulated) return false;
    if (isIdAt(path) && real !== '') return this.#pair(String(real), simulated);
    if (typeof real === 'number') return real === simulated || this.#pairTimes(String(real), simulated);
    const [ours, theirs] = [tokensOf(real), tokensOf(simulated)];
    const agree = (token: string, at: number): boolean => {
      const other = theirs[at] ?? '';
      if (this.#pairTimes(token, other)) return true;
      const isNamed =
        /(\bid\W{1,3}|#)$/i.test(ours.slice(Math.max(0, at - 4), at).join('')) && /\d/.test(token);
      const isId = isNamed || LOOKS_LIKE_ID.test(token) || (token.length >= 6 && this.#ids.has(token));
      return isId && !IS_TIME.test(token)
        ? this.#pair(token, other)
        : token === other || String(this.#ids.get(token)) === other;
    };
    return ours.length === theirs.length && ours.every(agree);
  }

  #pair(real: string, simulated: Leaf): boolean {
    if (this.#ids.has(real)) return String(this.#ids.get(real)) === String(simulated);
    if (this.#given.has(real)) return real === String(simulated);
    if (simulated === '' || [...this.#ids.values()].some((each) => String(each) === String(simulated)))
      return false;
    this.#ids.set(real, simulated);
    return true;
  }

  /** Clocks tick at their own pace, so a made-up time only has to be a time of the same kind. */
  #pairTimes(real: string, simulated: Leaf): boolean {
    const form = [IS_TIME, IS_EPOCH].find((each) => each.test(real));
    if (!form?.test(String(simulated))) return false;
    const hasZone = form === IS_EPOCH || /(Z|[+-]\d\d:?\d\d)$/.test(real);
    const time =
      form === IS_TIME
        ? Date.parse(hasZone ? real : `${real}Z`)
        : Number(real) * (/^\d{13}$/.test(real) ? 1 : 1000);
    const isOld = Math.abs(time - this.#at) > (hasZone ? NEAR_MS : NEAR_WITHOUT_ZONE_MS);
    if (!this.#times.has(real) && (this.#given.has(real) || isOld)) return false;
    this.#times.set(real, simulated);
    return true;
  }
}
