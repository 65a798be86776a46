/** Comparing values by meaning. This and `value_rules.py` must agree, which the tests hold them to. */

import type { Must } from '#shared/rule.ts';
import { type Expected, isValueRule, type ValueRule } from './expected.ts';

export const NUMBER =
  /(?<![\w.:/#+-])(-?)(?:[$€£¥] ?)?(-?)([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(\.\d+)?(?!\w|[.:/-]\d)/g;

/** A version whose last zero counts: 3.10 is not 3.1. */
const VERSION =
  /\b(?:[Vv]ersions?|[Rr]elease|Python|Node(?:\.js)?|Go|Ruby|Rust|PHP|Perl|Ubuntu|macOS) (?:[>=]= ?)?\d+\.\d*[1-9]0+\b|\b\d+\.\d*[1-9]0+ (?:or|and) (?:later|newer)\b/g;

/** With "\n" line ends and no BOM, as a verifier reads a file. */
export const asRead = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');

export const tidy = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').trimEnd();

/** A text without its spacing and emphasis. */
export function wording(text: string): string {
  const spaced = tidy(text).replaceAll('**', '').replaceAll('`', '').trim().replace(/\s+/g, ' ');
  return spaced
    .replace(/ ?([,;]) ?(?![0-9])/g, '$1 ')
    .trim()
    .replace(/^(\*|__?)(\S.*)\1$/, '$2');
}

export const folded = (text: string): string => wording(text).toLowerCase();

/** A path is one word, so that nothing depends on where a sandbox lies. */
export const countWords = (text: string): number => text.match(/\/\S+|\p{L}[\p{L}'’-]*/gu)?.length ?? 0;

/** For a pattern that is written into a verifier. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** The words between a text's numbers, and the numbers in one spelling. Dates and codes are words. */
export function splitNumbers(text: string): { words: string; numbers: string[] } {
  const numbers: string[] = [];
  const marked = wording(text).replace(NUMBER, (_, before, after, whole: string, fraction = '') => {
    const digits = whole.replaceAll(',', '') + fraction.replace(/\.?0*$/, '');
    numbers.push((before || after) && digits !== '0' ? `-${digits}` : digits);
    return '\n';
  });
  return { words: marked.replace(/ *\n */g, '\n'), numbers };
}

export function sameValue(wanted: Expected | undefined, text: string, byValue = true): boolean {
  if (isValueRule(wanted)) return obeys(text, wanted);
  if (typeof wanted !== 'string') return false;
  if (wanted === text || wording(wanted) === wording(text)) return true;
  if (wording(wanted).match(VERSION)?.join() !== wording(text).match(VERSION)?.join()) return false;
  const [ours, theirs] = [wanted, text].map((each) => each.replace(/[^$€£¥]/g, ''));
  if (!byValue || (ours && theirs && ours !== theirs)) return false;
  const [a, b] = [splitNumbers(wanted), splitNumbers(text)];
  return a.words === b.words && a.numbers.join() === b.numbers.join();
}

export function mentions(text: string, fact: string): boolean {
  const { words, numbers } = splitNumbers(fact);
  if (words === '\n' || words === '\n%') return splitNumbers(text).numbers.includes(numbers[0] ?? '');
  const [whole, part] = [folded(text), folded(fact)];
  for (let at = whole.indexOf(part); at >= 0 && part; at = whole.indexOf(part, at + 1)) {
    if (!/[\p{L}\p{N}_]/u.test(whole.charAt(at - 1) + whole.charAt(at + part.length))) return true;
  }
  return false;
}

export function obeys(text: string, rule: ValueRule): boolean {
  const saysSomething = /[\p{L}\p{N}]/u.test(text);
  switch (rule.call) {
    case 'exactly':
      return tidy(text).trim() === tidy(rule.args[0]).trim();
    case 'near': {
      const [ours, theirs] = [splitNumbers(rule.args[0]), splitNumbers(text)];
      const near = (number: string, at: number): boolean =>
        Math.abs(Number(number) - Number(theirs.numbers[at])) <= rule.args[1] + 1e-9;
      return ours.words === theirs.words && ours.numbers.every(near);
    }
    case 'one_of':
      return rule.args.some((value) => sameValue(value, text));
    case 'anything_but':
      return saysSomething && !rule.args.some((value) => mentions(text, value));
    case 'mentioning':
      return rule.args.every((fact) => mentions(text, fact));
    case 'matching':
      return new RegExp(`^(?:${rule.args[0]})$`).test(tidy(text).trim());
    case 'same_items': {
      const items = (list: string): string => list.split(/[,;]/).map(wording).sort().join('\n');
      return items(text) === items(rule.args[0]);
    }
    case 'free':
      return saysSomething;
  }
}

/** What stands in a check for the solution's `value`. */
export function ruleFor(must: Must, value: string): ValueRule {
  const exactly: ValueRule = { call: 'exactly', args: [value] };
  // A rule for a whole column leaves a cell empty where the solution does.
  const empty = !/[\p{L}\p{N}]/u.test(value);
  switch (must.be) {
    case 'exact':
      return exactly;
    case 'any-order':
      return { call: 'same_items', args: [value] };
    case 'number':
      return splitNumbers(value).numbers.length > 0
        ? { call: 'near', args: [value, must.tolerance] }
        : exactly;
    case 'one-of':
      return { call: 'one_of', args: must.values };
    case 'anything-but':
      return empty ? exactly : { call: 'anything_but', args: must.values };
    case 'at-least':
      return { call: 'mentioning', args: must.items };
    case 'pattern':
      return { call: 'matching', args: [must.pattern] };
    case 'free':
      return empty ? exactly : { call: 'free', args: [] };
  }
}

/** Whether each wanted item has a found one of its own, with none left over. */
export function pairOff<T>(wanted: Expected[], found: T[], same: (a: Expected, b: T) => boolean): boolean {
  if (wanted.length !== found.length) return false;
  const left = [...found];
  return [...wanted.filter((item) => !isValueRule(item)), ...wanted.filter(isValueRule)].every((item) => {
    const at = left.findIndex((other) => same(item, other));
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}
