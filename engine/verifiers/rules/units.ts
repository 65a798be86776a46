import type { ValueRule } from './expected.ts';
import { escapePattern, folded, splitNumbers } from './values.ts';

/** The spellings of each unit. The first two name it in an instruction, where "second" or "m" would not. */
const UNITS = [
  'milliseconds ms millisecond',
  'seconds secs second sec s',
  'minutes mins minute min',
  'hours hrs hour h',
  'days days day',
  'bytes bytes byte B',
  'kilobytes KB kB',
  'megabytes MB',
  'gigabytes GB',
  'grams grammes gram g',
  'kilograms kg',
  'metres meters m',
  'kilometres km kilometers',
  'percent percentage %',
].map((spellings) => spellings.split(' '));

const NO_UNITS =
  /\b(no|without|omit|leave (out|off)|(not|n['’]t) \w+) (an? |the |any )?units?\b|\b(digits|numbers?) (only|alone)|\b(plain|bare|just the|only the) numbers?\b/i;

/** Lets a label's bare number be followed by the unit that the label or the instruction gives it. */
export function withUnit(
  label: string,
  value: string,
  instruction: string,
  byValue: boolean,
): ValueRule | undefined {
  if (splitNumbers(value).words !== '\n' || /[$€£¥]/.test(value) || NO_UNITS.test(instruction))
    return undefined;
  const name = folded(label);
  const clause = new RegExp(`\\b${escapePattern(name)}\\b((?:(?! and )[^\\n,;.])*)`, 'gi');
  const said = Array.from(instruction.matchAll(clause), ([, rest]) => rest).join('\n');
  const [unit, rival] = UNITS.filter(([word, other]) => {
    const named = `(${word}|${other})\\b`;
    return (
      new RegExp(`(?<!\\d |per )\\b${named}`, 'i').test(name) ||
      new RegExp(`(\\bin |\\bnumber of |[<([])${named}`, 'i').test(said)
    );
  });
  if (!unit || rival) return undefined;
  const spellings = [...new Set(unit)];
  return byValue
    ? { call: 'one_of', args: [value, ...spellings.map((each) => `${value} ${each}`)] }
    : { call: 'matching', args: [`${escapePattern(value)}( ?(${spellings.join('|')}))?`] };
}
