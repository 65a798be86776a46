import { ANSWER, type Label } from '#shared/example.ts';
import type { Must, Span } from '#shared/rule.ts';
import type { Piece } from './formats/reading.ts';
import type { TextProbe } from './leeway.ts';
import type { Plan } from './plan.ts';
import { piecesOf } from './selection.ts';
import { asRead, NUMBER, splitNumbers } from './values.ts';

type Variant = Omit<TextProbe, 'place'>;

const WHEN = {
  crlf: 'a file has Windows line ends',
  'final-newline': 'a final newline is added or left out',
  'typographic-quotes': 'a text has typographic quotes',
  'another-order': 'a list comes in another order, and none is asked for',
  'wrong-order': 'a list is not in the order that is asked for',
  'within-tolerance': 'a number is off by less than its tolerance',
  'outside-tolerance': 'a number is off by more than its tolerance',
  'allowed-value': 'a value is swapped for one that its rule allows',
  'forbidden-value': 'a value is one that its rule forbids',
  'missing-fact': 'a text leaves out something that it must mention',
  reworded: 'free text is worded in another way',
  'empty-free-text': 'free text is left empty',
};
const variant = (label: Label, cause: keyof typeof WHEN, text: string): Variant => ({
  label,
  cause,
  when: WHEN[cause],
  text,
});

/** Line ends count where they are spoken of, or where a text is measured. */
const COUNTS_LINE_ENDS =
  /\b(line[ -](end|break)|newline|(CR)?LF\b|(char(acter)?|byte)s?\b|(equal|same|identical) (in )?(length|size))/i;

const splice = (text: string, { start, end }: Span, part: string): string =>
  text.slice(0, start) + part + text.slice(end);

/** Each is kept only if the draft's own comparison bears its label out. */
export function probesFor(plan: Plan): TextProbe[] {
  const { place, text, comparison, nature } = plan;
  if (nature === 'bytes') return [];
  const variants = [
    ...(place === ANSWER ? [] : [...harmless(plan), ...reordered(plan)]),
    ...aroundRules(plan),
  ];
  return variants
    .filter(
      (each) => each.text !== text && comparison.accepts(asRead(each.text)) === (each.label === 'valid'),
    )
    .map((each) => ({ ...each, place }));
}

function harmless({ text, nature, wishes, before, reading }: Plan): Variant[] {
  // A copy may be cut at a count of characters, and a script must start with a plain line.
  if (nature !== 'worded' || wishes.bytes || text.trim() === '') return [];
  if (COUNTS_LINE_ENDS.test(wishes.sentences.join())) return [];
  const variants = [variant('valid', 'final-newline', text.endsWith('\n') ? text.slice(0, -1) : `${text}\n`)];
  if (wishes.verbatim) return variants;
  variants.push(variant('valid', 'crlf', text.replaceAll('\n', '\r\n')));
  const quoting = reading.pieces.find(
    (piece) => !piece.nests && /\p{L}['’]\p{L}/u.test(piece.text) && !before?.includes(piece.text),
  );
  if (quoting) {
    const turned = text
      .slice(quoting.span.start, quoting.span.end)
      .replace(/(?<=\p{L})['’](?=\p{L})/gu, (mark) => (mark === "'" ? '’' : "'"));
    variants.push(variant('valid', 'typographic-quotes', splice(text, quoting.span, turned)));
  }
  return variants;
}

function reordered({ text, reading, wishes, comparison }: Plan): Variant[] {
  const swaps = reading.lists
    .toSorted((a, b) => b.items.length - a.items.length)
    .slice(0, 3)
    .flatMap(({ items: [first, ...others] }) => {
      const last = others.at(-1);
      if (!first || !last) return [];
      const [a, b] = [text.slice(first.start, first.end), text.slice(last.start, last.end)];
      return [splice(splice(text, last, a), first, b)];
    });
  const allowed = swaps.find((swap) => comparison.accepts(swap));
  return [
    ...(allowed ? [variant('valid', 'another-order', allowed)] : []),
    ...(wishes.order && swaps[0] ? [variant('wrong', 'wrong-order', swaps[0])] : []),
  ];
}

function aroundRules(plan: Plan): Variant[] {
  const { text, reading, rules } = plan;
  const tried = new Set<string>();
  return rules.flatMap((rule) => {
    // One cell speaks for its column.
    const kind = JSON.stringify([rule.must.be, rule.origin, { ...rule.where, row: undefined }]);
    const piece = tried.has(kind) ? undefined : firstOf(piecesOf(plan, rule), text);
    if (!piece) return [];
    tried.add(kind);
    const spell = (value: string): string =>
      Object.keys(piece.subject).length > 0 ? reading.spell(value, piece) : value;
    return valuesAround(rule.must, piece.text).map((each) => ({
      ...each,
      text: splice(text, piece.span, spell(each.text)),
    }));
  });
}

/** The first value, or the first passage of neighbouring lines. */
function firstOf([first, ...others]: Piece[], text: string): Piece | undefined {
  if (first?.subject.text === undefined) return first;
  let { end } = first.span;
  for (const { span } of others) if (text.slice(end, span.start).trim() === '') end = span.end;
  return { ...first, span: { ...first.span, end }, text: text.slice(first.span.start, end) };
}

function valuesAround(must: Must, value: string): Variant[] {
  const other = 'Something quite different';
  switch (must.be) {
    case 'exact':
      return [variant('wrong', 'forbidden-value', `${value}x`)];
    case 'any-order':
      return value.includes('\n')
        ? []
        : [variant('valid', 'another-order', value.split(/, ?/).reverse().join(', '))];
    case 'number': {
      const by = (gap: number): string => {
        const moved = Number((Number(splitNumbers(value).numbers[0]) + gap).toPrecision(12));
        return value.replace(NUMBER, (number) => `${/[$€£¥]/.exec(number)?.[0] ?? ''}${moved}`);
      };
      return [
        variant('valid', 'within-tolerance', by(must.tolerance * 0.8)),
        variant('wrong', 'outside-tolerance', by(must.tolerance * 1.5 || 1)),
        variant('wrong', 'outside-tolerance', by(must.tolerance * -1.5 || -1)),
      ];
    }
    case 'one-of':
      return [
        ...must.values.map((each) => variant('valid', 'allowed-value', each)),
        variant('wrong', 'forbidden-value', other),
      ];
    case 'anything-but':
      return [
        variant('valid', 'allowed-value', other),
        ...must.values.map((each) => variant('wrong', 'forbidden-value', each)),
      ];
    case 'at-least':
      return [
        variant('valid', 'reworded', `${value} That is all.`),
        ...must.items
          .slice(0, 3)
          .map((item) => variant('wrong', 'missing-fact', value.replaceAll(item, 'that'))),
      ];
    case 'pattern':
      return [
        variant(
          'valid',
          'allowed-value',
          value.replace(/\d(?=\D*$)/, (digit) => (digit === '1' ? '2' : '1')),
        ),
        variant('wrong', 'forbidden-value', `? ${other}`),
      ];
    case 'free':
      return [variant('valid', 'reworded', `${value} That is all.`), variant('wrong', 'empty-free-text', '')];
  }
}
