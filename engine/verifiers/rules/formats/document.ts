import { anyOrder, type Comparison, type Expected, isValueRule, type ValueRule } from '../expected.ts';
import { fitsParts, sameLine, saysNothing } from '../lines.ts';
import { covers, type Rule } from '../rule.ts';
import { withUnit } from '../units.ts';
import { mentions, ruleFor, tidy } from '../values.ts';
import { type Entry, outlineOf, runsOf } from './outline.ts';
import {
  expectedAt,
  isOrdered,
  type List,
  ordersList,
  type Reading,
  ruleAt,
  type Strictness,
} from './reading.ts';

export interface DocumentOptions {
  instruction: string;
  /** Every line keeps its wording. */
  verbatim?: boolean;
  code?: boolean;
  /** A final answer, whose units and layout are judged by value elsewhere. */
  reply?: boolean;
  /** The text that was edited. Its lines keep their wording and their order. */
  before?: string;
  /** Whether a solver could know to write this heading. */
  isAsked(heading: string): boolean;
}

const linesOf = (text: string, clean: (line: string) => string): string[] =>
  text.trimEnd().split('\n').map(clean);

/** Line for line. */
export function compareText(text: string, code = false): Comparison {
  const plain = (each: string): string => linesOf(each, code ? (line) => line.trimEnd() : tidy).join('\n');
  const wanted = plain(text);
  return {
    helper: 'expect_text',
    expected: text,
    options: code ? { code } : {},
    words: 'Text, line for line',
    accepts: (other) => plain(other) === wanted,
  };
}

/** Any text: headings, Markdown tables, `label: value` lines, lists and prose, in any mix. */
export function readDocument(
  text: string,
  { instruction, verbatim, code, before, reply, isAsked }: DocumentOptions,
): Reading {
  const entries = outlineOf(text, instruction);
  const old = new Set(before === undefined ? [] : linesOf(before, tidy));
  const byLine = verbatim || before !== undefined;
  const untouched = (entry: Entry): boolean => old.has(tidy(entry.text));
  const placed = (entry: Entry): boolean =>
    (entry === entries[0] &&
      /\b(first line|(starts?|begins?|starting|beginning) with|header|title)\b/i.test(instruction) &&
      !entry.line.marker) ||
    (entry === entries.at(-1) &&
      /\b((last|final) (line|row)|(ends?|ending|finish) with|at the (end|bottom)|followed by)\b/i.test(
        instruction,
      ) &&
      before === undefined) ||
    (!!verbatim && mentions(instruction, entry.pieces[0]?.subject.label ?? entry.text));
  const runs = runsOf(entries, (entry) => !untouched(entry) && !placed(entry));
  const listOf = (run: Entry[]): List => ({
    subject: { section: run[0]?.section, text: run[0]?.text.trim() },
    items: run.map(({ span }) => span),
  });

  // Headings of one level tell their sections apart, so only a lone one can be mere decoration.
  const decorates = (entry: Entry): boolean =>
    entry.role === 'heading' &&
    !byLine &&
    !reply &&
    entries.every((other) => other === entry || other.line.kind !== entry.line.kind) &&
    entries.some(({ role }) => role !== 'heading' && role !== 'filler') &&
    !isAsked(entry.section);

  const unitRule = ({ pieces: [piece] }: Entry, byValue: boolean): ValueRule | undefined =>
    piece?.subject.label && !byLine && !reply
      ? withUnit(piece.subject.label, piece.text, instruction, byValue)
      : undefined;

  const partOf = (entry: Entry, rules: Rule[], { exactHeader, byValue }: Strictness): Expected => {
    const values = entry.pieces.map((piece) => expectedAt(piece, rules));
    const rule = values.find(isValueRule) ?? (exactHeader ? undefined : unitRule(entry, byValue));
    if (!rule) {
      if (!exactHeader && decorates(entry)) return { call: 'optional_heading', args: [] };
      const loose = byLine && !verbatim && entry.role !== 'filler' && !untouched(entry);
      return loose ? { call: 'meaning_of', args: [entry.text] } : entry.text;
    }
    if (entry.role === 'row') return values;
    if (entry.role === 'heading') return { call: 'titled', args: [entry.line.kind.length, rule] };
    if (entry.role !== 'label') return rule;
    return { call: 'labelled', args: [entry.text.replace(/:.*/s, '').replaceAll('**', ''), rule] };
  };

  const partsOf = (rules: Rule[], strictness: Strictness): Expected[] => {
    const passageRule = ({ pieces: [piece] }: Entry): Rule | undefined => {
      const rule = piece?.subject.text === undefined ? undefined : ruleAt(piece, rules);
      return rule && rule.must.be !== 'exact' && rule.must.be !== 'number' ? rule : undefined;
    };
    const shuffled = new Map<Entry, object>();
    for (const run of runs) {
      if (!isOrdered(listOf(run), rules, strictness.ordered))
        for (const entry of run) shuffled.set(entry, run);
    }
    for (const rule of rules.filter((each) => ordersList(each) && each.where.text !== undefined)) {
      for (const entry of entries) {
        if (covers(rule.where, { section: entry.section, text: entry.text.trim() }))
          shuffled.set(entry, rule);
      }
    }
    const groups: { key?: object; members: Entry[] }[] = [];
    for (const entry of entries.filter(({ role }) => byLine || role !== 'filler')) {
      const key = passageRule(entry) ?? shuffled.get(entry);
      // A blank line does not end a passage.
      while (key && groups.at(-1)?.members[0]?.text.trim() === '') groups.pop();
      if (key && key === groups.at(-1)?.key) groups.at(-1)?.members.push(entry);
      else groups.push({ key, members: [entry] });
    }
    const parts = groups.flatMap(({ members }): Expected[] => {
      const rule = members[0] && passageRule(members[0]);
      if (rule) return [ruleFor(rule.must, members.map((entry) => entry.text).join('\n'))];
      const each = members.map((entry) => partOf(entry, rules, strictness));
      return each.length > 1 ? [anyOrder(each)] : each;
    });
    return withoutLooseBlanks(parts);
  };

  return {
    pieces: entries.flatMap(({ pieces }) => pieces),
    lists: runs.map(listOf),
    spell: (value) => value,
    compare(rules, strictness) {
      const { ordered, byValue } = strictness;
      const parts = partsOf(rules, strictness);
      if (parts.length === 0 || (byLine && parts.every((part) => typeof part === 'string')))
        return compareText(text, code);
      const same = (part: Expected, line: string): boolean =>
        byLine && typeof part === 'string' ? tidy(part) === line : sameLine(part, line, byValue);
      const order = runs.some((run) => !isOrdered(listOf(run), rules, ordered))
        ? ', with lists in any order'
        : '';
      const how = verbatim
        ? 'as written'
        : byLine
          ? 'as they were, and changed ones by meaning'
          : 'by meaning';
      return {
        helper: byLine ? 'expect_lines' : 'expect_document',
        expected: parts,
        options: byValue ? {} : { by_value: false },
        words: factsInWords(parts) ?? `Lines ${how}${order}`,
        accepts: (other) =>
          fitsParts(
            parts,
            byLine ? linesOf(other, tidy) : other.split('\n').filter((line) => !saysNothing(line)),
            same,
          ),
      };
    },
  };
}

/** Blank lines count only between two lines that must stay as they are. */
function withoutLooseBlanks(parts: Expected[]): Expected[] {
  const isBlank = (part: Expected | undefined): boolean => typeof part === 'string' && part.trim() === '';
  const isLoose = (at: number, step: number): boolean =>
    isBlank(parts[at]) ? isLoose(at + step, step) : parts[at] !== undefined && typeof parts[at] !== 'string';
  return parts.filter((part, at) => !isBlank(part) || !(isLoose(at, -1) || isLoose(at, 1)));
}

/** Says what is asked of a text that need only mention some facts, if they are few and plain. */
function factsInWords([part, ...others]: Expected[]): string | undefined {
  if (others.length > 0 || !isValueRule(part) || part.call !== 'mentioning') return undefined;
  const plain = part.args.length <= 5 && part.args.every((fact) => /^[\p{L}\d .,:%/_-]{1,30}$/u.test(fact));
  return plain && part.args.length > 0 ? `Any words that mention ${part.args.join(' and ')}` : undefined;
}
