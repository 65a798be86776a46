import { extname } from 'node:path/posix';
import { ANSWER } from '#shared/example.ts';
import type { Output } from '#shared/rule.ts';
import { Knowledge } from '../../requirements/knowledge.ts';
import type { Comparison } from './expected.ts';
import { readData } from './formats/data.ts';
import { compareText, readDocument } from './formats/document.ts';
import type { Reading, Strictness } from './formats/reading.ts';
import { readTable } from './formats/table.ts';
import type { Inputs } from './inputs.ts';
import { loosenFor } from './loosen.ts';
import { adviceFor, proposeRules } from './propose.ts';
import { isWhole, keyOf, type Rule } from './rule.ts';
import { obeys, ruleFor } from './values.ts';
import type { Wishes } from './wishes.ts';

/** A longer text is compared line for line. */
const MAX_CHARACTERS = 300_000;
const PROSE = /^(|\.(txt|text|md|markdown|rst|log|lst|list|out|eml|csv|tsv|json|ya?ml))$/;

/** All that bears on how one output is compared. */
export interface Brief {
  place: string;
  text: string;
  /** What the solution edited to get it. */
  before?: string;
  instruction: string;
  wishes: Wishes;
  inputs: Inputs;
  expertRules: Rule[];
  /** Rules that stand in for those that the instruction's wording would suggest. */
  proposed?: Rule[];
  examples: { name: string; text: string }[];
}

/** How one output is compared. The draft, the leeway and the rule editor all follow this. */
export interface Plan extends Pick<Brief, 'place' | 'text' | 'before' | 'wishes'> {
  reading: Reading;
  /** Where two reach one piece, the later holds. */
  rules: Rule[];
  comparison: Comparison;
  /** As it would be with no rules. */
  unruled: Comparison;
  /** A copy is taken from the inputs mechanically. Only its bytes will do for one that is `bytes`. */
  nature: 'worded' | 'copy' | 'code' | 'bytes';
  advice?: Output['advice'];
}

export function planOutput(brief: Brief): Plan {
  const { place, text, before, wishes, inputs, expertRules } = brief;
  const nature = natureOf(brief);
  const asked = {
    ordered: wishes.order !== undefined,
    byValue: !wishes.numberFormat,
    exactHeader: wishes.exactHeader,
  };
  const structured = expertRules.some(({ where }) => (where.column ?? where.field) !== undefined);
  const worded = nature === 'worded';
  // What the solution started from must not pass: if it only reorders or reformats, that is the point.
  const starts = (before === undefined ? inputs.like(text) : [before]).filter((start) => start !== text);

  const attempt = (ordered: boolean, verbatim: boolean) => {
    const read = (each: string): Reading => readingOf(each, brief, nature, verbatim && !structured);
    const reading = read(text);
    const compare = (rules: Rule[]): Comparison =>
      compareWith(rules, reading, { ...asked, ordered }, text, nature);
    const fits = (rules: Rule[]): boolean => {
      const { accepts } = compare(rules);
      return accepts(text) === true && starts.every((start) => accepts(start) === false);
    };
    const proposals =
      brief.proposed ?? (verbatim || place === ANSWER ? [] : proposeRules({ ...brief, reading }));
    return { read, reading, compare, proposals: [proposals, []].find(fits) };
  };
  let chosen = attempt(asked.ordered || !worded, !worded);
  if (!chosen.proposals) chosen = attempt(true, !worded);
  if (!chosen.proposals) chosen = attempt(true, true);

  const { reading, compare, proposals = [] } = chosen;
  const rules = [...proposals, ...expertRules];
  for (const example of brief.examples) rules.push(...loosenFor({ ...chosen, text, example }, rules));
  const latest = new Set(new Map(rules.map((rule) => [rule.origin + keyOf(rule.where), rule])).values());
  const bytes = (wishes.bytes && nature === 'copy') || (before !== undefined && !chosen.proposals);
  return {
    place,
    text,
    before,
    wishes,
    reading,
    rules: rules.filter((rule) => latest.has(rule)),
    comparison: compare(rules),
    unruled: compare([]),
    nature: (bytes && rules.length === 0) || before === text ? 'bytes' : nature,
    advice: worded && place !== ANSWER ? adviceFor(place, { ...brief, reading }, rules) : undefined,
  };
}

function natureOf({ place, text, before, wishes, inputs }: Brief): Plan['nature'] {
  if (place === ANSWER) return 'worded';
  if (wishes.bytes && before === undefined && (inputs.hold(text) || inputs.makeUp(text))) return 'copy';
  const extension = extname(place).toLowerCase();
  if (!PROSE.test(extension) || text.startsWith('#!') || /(^|\/)(Make|Docker)file$/.test(place))
    return 'code';
  if (text.length > MAX_CHARACTERS) return 'copy';
  if (before !== undefined || !wishes.mechanical || wishes.anyOrder) return 'worded';
  // Rows that were picked from a table can happen to be neighbours there.
  const picked = /sv$/.test(extension) && !/\bsplit/i.test(wishes.sentences.join());
  return (inputs.hold(text) && !picked) || inputs.makeUp(text) ? 'copy' : 'worded';
}

function readingOf(text: string, brief: Brief, nature: Plan['nature'], verbatim: boolean): Reading {
  const { place, before, instruction, wishes } = brief;
  const extension = extname(place).toLowerCase();
  const edited = before !== undefined;
  // A reader of data does not see comments or layout, which an edit must leave alone.
  const laidOut = edited && (wishes.keepLayout || (/ml$/.test(extension) && /(^|\s)#/.test(before)));
  let reading: Reading | undefined;
  if (!verbatim && /^\.[ct]sv$/.test(extension)) {
    reading = readTable(text, { before, instruction, tabs: extension === '.tsv' });
  } else if (!verbatim && !laidOut && /^\.(json|ya?ml)$/.test(extension)) {
    reading = readData(text, extension === '.json' ? 'JSON' : 'YAML', edited);
  }
  const unread = /^\.(json|ya?ml)$/.test(extension);
  return (
    reading ??
    readDocument(text, {
      instruction: unread ? text : instruction,
      before: unread ? `${before ?? ''}\n${text}` : before,
      verbatim: place !== ANSWER && (verbatim || unread || wishes.verbatim || wishes.bullets),
      code: nature === 'code' || unread,
      reply: place === ANSWER,
      isAsked: (heading) => isLearnable(heading, brief),
    })
  );
}

/** An instruction that speaks of headings may give a pattern for them, and not their words. */
function isLearnable(heading: string, { instruction, inputs }: Brief): boolean {
  return (
    /\b(titled?|head(ing|line|ed)s?|first line)\b|`#+ /i.test(instruction) ||
    new Knowledge(instruction, { paths: [], texts: [] }).hasLabel(heading) ||
    inputs.hold(heading)
  );
}

function compareWith(
  rules: Rule[],
  reading: Reading,
  strictness: Strictness,
  text: string,
  nature: Plan['nature'],
): Comparison {
  const whole = rules.findLast(({ where }) => isWhole(where))?.must;
  if (!whole || whole.be === 'any-order') return reading.compare(rules, strictness);
  if (whole.be === 'exact') {
    const later = rules.slice(rules.findLastIndex(({ where }) => isWhole(where)) + 1);
    const strict = { ordered: true, byValue: false, exactHeader: true };
    return later.length > 0 ? reading.compare(later, strict) : compareText(text, nature === 'code');
  }
  const rule = ruleFor(whole, text.trim());
  return {
    helper: 'expect_whole',
    expected: rule,
    options: {},
    words: 'As one text',
    accepts: (other) => obeys(other, rule),
  };
}
