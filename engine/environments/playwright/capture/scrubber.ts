import { count, sample } from '#shared/format.ts';
import { sha256 } from '../../../support/hash.ts';
import { escapePattern } from '../../../support/patterns.ts';
import { decoded } from '../../../support/url.ts';
import type { Hides } from '../site/normalise.ts';
import { isOpaque, isSecret, JWT, namesToken, REMOVED } from '../site/tokens.ts';
import type { Headers } from './seen.ts';

const PLACES = {
  cookie: ['cookie'],
  header: ['header'],
  query: ['value in an address', 'values in addresses'],
  form: ['field that was sent', 'fields that were sent'],
  reply: ['value in a reply', 'values in replies'],
} as const;
type Place = keyof typeof PLACES;

const MOST_NAMED = 12;
const FIELD = /([\w-]{1,60})["']?\s*[:=]\s*(["'])([^"'\s]{8,})\2/g;
const TAG = /<(?:input|meta)\b[^<>]*>/gi;
const ADDRESS_FIELD = /(?<=[?&;])([\w-]+)=([^?&#;"'\s<>\\]+)/g;

/** Whether it can be looked for everywhere, without hitting a page's own words. */
const isDistinct = (value: string): boolean =>
  !/\s|^\/|:\/\//.test(value) && value.length >= (/\d/.test(value) && /[a-z]/i.test(value) ? 8 : 12);
const isMadeUp = (value: string): boolean => isDistinct(value) && /\d/.test(value);

/** Learns a recording's secrets wherever they are named, and then takes them out wherever they turn up. */
export class Scrubber {
  readonly #names = new Map<Place, Set<string>>();
  readonly #values = new Set<string>();
  #pattern: RegExp | undefined;
  readonly #swept = new Set<string>();

  hides(place: Place): Hides {
    return (name, value) => isSecret(name, value) && this.#learn(place, name, value);
  }

  learnHeaders(headers: Headers): void {
    for (const { name, value } of headers) {
      if (/^cookie$/i.test(name)) for (const pair of value.split(';')) this.#learnCookie(pair);
      else if (/^set-cookie$/i.test(name))
        for (const line of value.split('\n')) this.#learnCookie(line.split(';')[0]);
      else if (isSecret(name, value)) this.#learn('header', name.toLowerCase(), value.replace(/^\w+ /, ''));
    }
  }

  /** In a script or a page, `token: "keyword"` is no secret. In data it is. */
  learnBody(body: Buffer, type = ''): void {
    if (body.includes(0)) return;
    const text = body.toString();
    const isValue = /json/i.test(type) ? isDistinct : isMadeUp;
    for (const [, name = '', , value = ''] of text.matchAll(FIELD))
      if (namesToken(name) && isValue(value)) this.#learn('reply', name, value);
    for (const [, name = '', value = ''] of text.matchAll(ADDRESS_FIELD))
      if (namesToken(name) && isMadeUp(decoded(value))) this.#learn('reply', name, decoded(value));
    for (const [tag] of text.matchAll(TAG)) {
      const name = /\sname=["']?([^"'\s>]+)/i.exec(tag)?.[1] ?? '';
      const value = /\s(?:value|content)=["']?([^"'\s>]+)/i.exec(tag)?.[1] ?? '';
      if (isSecret(name, value) && isDistinct(value)) this.#learn('reply', name, value);
    }
    for (const [token] of text.matchAll(JWT)) this.#learn('reply', 'a JSON web token', token);
  }

  sweep(text: string): string {
    return this.#sweep(Buffer.from(text)).toString();
  }

  sweepBody(body: Buffer): Buffer {
    const swept = body.includes(0) ? body : this.#sweep(body);
    if (!swept.equals(body)) this.#swept.add(sha256(swept));
    return swept;
  }

  /** Names, and never values. */
  notes(): string[] {
    const notes = Object.entries(PLACES).flatMap(([place, [one, many]]) => {
      const names = [...(this.#names.get(place as Place) ?? [])].sort();
      return names.length > 0
        ? `Removed ${count(names.length, one, many)}: ${sample(names, MOST_NAMED)}.`
        : [];
    });
    const swept = `Wrote ${REMOVED} where such values turned up in ${count(this.#swept.size, 'reply')}.`;
    return this.#swept.size > 0 ? [...notes, swept] : notes;
  }

  /** Byte for byte, so that a text in any encoding stays as it is. */
  #sweep(bytes: Buffer): Buffer {
    if (this.#values.size === 0) return bytes;
    this.#pattern ??= new RegExp(
      [...this.#values]
        .sort((a, b) => b.length - a.length)
        .map((value) => escapePattern(Buffer.from(value).toString('latin1')))
        .join('|'),
      'g',
    );
    return Buffer.from(bytes.toString('latin1').replace(this.#pattern, REMOVED), 'latin1');
  }

  #learnCookie(pair = ''): void {
    const [, name, value = ''] = /^\s*([^=]+)="?(.*?)"?\s*$/.exec(pair) ?? [];
    if (!name) return;
    // Others hold preferences, which pages may well show.
    const opens = isSecret(name, value) || /sess|auth|sid/i.test(name) || isOpaque(value);
    this.#learn('cookie', name, opens ? decoded(value) : '');
  }

  #learn(place: Place, name: string, value: string): true {
    this.#names.set(place, (this.#names.get(place) ?? new Set()).add(name));
    if (!isDistinct(value)) return true;
    const encoded = new URLSearchParams({ value }).toString().replace('value=', '');
    for (const spelling of [value, encoded, value.replaceAll('/', '\\/')]) this.#values.add(spelling);
    this.#pattern = undefined;
    return true;
  }
}
