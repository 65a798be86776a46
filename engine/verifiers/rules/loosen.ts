import type { Must } from '#shared/rule.ts';
import type { Comparison } from './expected.ts';
import { type Piece, type Reading, ruleAt } from './formats/reading.ts';
import { keyOf, type Rule, type Subject } from './rule.ts';
import { mentions, obeys, ruleFor, sameValue, splitNumbers } from './values.ts';

export interface Attempt {
  /** The solution's text, and a valid example's. */
  text: string;
  example: { name: string; text: string };
  reading: Reading;
  read(text: string): Reading | undefined;
  compare(rules: Rule[]): Comparison;
}

/** The fewest rules that, after those in force, let a valid example pass. */
export function loosenFor({ text, example, reading, read, compare }: Attempt, rules: Rule[]): Rule[] {
  const passes = (more: Rule[]): boolean => {
    const { accepts } = compare([...rules, ...more]);
    return accepts(example.text) !== false && accepts(text) !== false;
  };
  if (passes([])) return [];
  const drawn = (where: Subject, must: Must): Rule => ({
    where,
    must,
    origin: 'example',
    because: example.name,
  });

  const orders = new Map(
    reading.lists.map(({ subject: { field, section } }) => [keyOf({ field, section }), { field, section }]),
  );
  const differences = differencesOf(reading.pieces, read(example.text)?.pieces ?? []);
  let needed = [
    ...[...orders.values()].map((where) => drawn(where, { be: 'any-order' })),
    ...differences.flatMap(({ piece, other }) => {
      const must = widen(ruleAt(piece, rules)?.must, piece, other);
      return must ? [drawn(piece.subject, must)] : [];
    }),
  ];
  if (passes(needed)) {
    for (const rule of needed) {
      const without = needed.filter((each) => each !== rule);
      if (passes(without)) needed = without;
    }
    return needed;
  }
  const whole = rules.findLast(({ where }) => keyOf(where) === keyOf({}))?.must;
  const must = widen(whole?.be === 'any-order' ? undefined : whole, { subject: {}, text }, example.text);
  return [drawn({}, must ?? { be: 'one-of', values: [text, example.text] })];
}

/** What the example has in place of each named value, and of each section's own lines. */
function differencesOf(ours: Piece[], theirs: Piece[]): { piece: Piece; other: string }[] {
  const isLine = ({ subject }: Piece): boolean => subject.text !== undefined;
  const values = (pieces: Piece[]): Piece[] => pieces.filter((piece) => !piece.nests && !isLine(piece));
  const named = new Map(values(theirs).map((piece) => [keyOf(piece.subject), piece]));
  const inStep = values(ours).length === values(theirs).length ? values(theirs) : [];
  const changed = values(ours).flatMap((piece, at) => {
    const other = named.get(keyOf(piece.subject)) ?? inStep[at];
    return other && other.text !== piece.text ? [{ piece, other: other.text }] : [];
  });

  const only = (some: Piece[], others: Piece[]): Piece[] => {
    const known = new Set(others.map(({ text }) => text));
    return some.filter((piece) => isLine(piece) && !known.has(piece.text));
  };
  const [lost, gained] = [only(ours, theirs), only(theirs, ours)];
  const sections = new Map(lost.toReversed().map((piece) => [piece.subject.section, piece]));
  const passages = [...sections].map(([section, first]) => {
    const textIn = (pieces: Piece[]): string =>
      pieces.flatMap((piece) => (piece.subject.section === section ? [piece.text] : [])).join('\n');
    const text = textIn(lost);
    return { piece: { ...first, text, subject: { text, section } }, other: textIn(gained) };
  });
  return [...changed, ...passages.filter(({ other }) => other)];
}

/** The least change to a rule that lets `other` pass too. Undefined if it passes already. */
function widen(
  must: Must | undefined,
  { subject, text }: Pick<Piece, 'subject' | 'text'>,
  other: string,
): Must | undefined {
  if (must && obeys(other, ruleFor(must, text))) return undefined;
  const [ours, theirs] = [splitNumbers(text), splitNumbers(other)];
  if (must?.be === 'number' && ours.words === theirs.words) {
    const gaps = ours.numbers.map((number, at) => Math.abs(Number(number) - Number(theirs.numbers[at])));
    return { be: 'number', tolerance: Number(Math.max(...gaps).toPrecision(12)) };
  }
  if (must?.be === 'at-least') {
    const items = must.items.filter((item) => mentions(other, item));
    if (items.length > 0) return { be: 'at-least', items };
  }
  const reordered = (subject.column ?? subject.label) && obeys(other, ruleFor({ be: 'any-order' }, text));
  if (!must && reordered && !sameValue(text, other)) return { be: 'any-order' };
  return { be: 'one-of', values: [...(must?.be === 'one-of' ? must.values : [text]), other] };
}
