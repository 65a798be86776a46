import { TaskwrightError } from '#shared/errors.ts';
import type { Must, Span } from '#shared/rule.ts';
import { holds } from '#shared/rule.ts';
import { ordersList, type Piece, ruleAt } from './formats/reading.ts';
import type { Plan } from './plan.ts';
import { covers, isWhole, keyOf, type Rule, type Subject } from './rule.ts';

const wholeOf = (text: string): Span => ({
  start: text.length - text.trimStart().length,
  end: text.trimEnd().length,
});
const spanOver = (spans: Span[]): Span => ({ start: spans[0]?.start ?? 0, end: spans.at(-1)?.end ?? 0 });

/** The pieces that a rule decides. */
export function piecesOf({ text, reading, rules }: Plan, rule: Rule): Piece[] {
  if (ordersList(rule)) return [];
  if (isWhole(rule.where)) return [{ subject: {}, span: wholeOf(text), text: text.trim() }];
  return reading.pieces.filter((piece) => covers(rule.where, piece.subject) && ruleAt(piece, rules) === rule);
}

export function spansOf(plan: Plan, rule: Rule): Span[] {
  if (!ordersList(rule)) return piecesOf(plan, rule).map(({ span }) => span);
  const { where } = rule;
  const { lists, pieces } = plan.reading;
  if (where.text !== undefined)
    return pieces.filter(({ subject }) => covers(where, subject)).map(({ span }) => span);
  const reached = lists.filter(
    ({ subject, items }) => items.length > 0 && (isWhole(where) || covers(where, subject)),
  );
  return reached.map(({ items }) => spanOver(items));
}

/** Names what a selection lies in. */
export function subjectsAt(
  plan: Plan,
  selection: Span,
  must: Must,
  reach: 'selection' | 'column',
): Subject[] {
  const { text, reading } = plan;
  if (selection.start > selection.end || selection.end > text.length) {
    throw new TaskwrightError(
      'bad-input',
      'The selection lies outside the output, which may have changed. Select again.',
    );
  }
  const touched = piecesAt(plan, selection);
  const [first] = touched;
  const oneValue = touched.length === 1 && (first?.subject.column ?? first?.subject.label) !== undefined;
  if (holds(selection, wholeOf(text)) && !oneValue) return [{}];

  if (must.be === 'any-order' && !(oneValue && /[,;]/.test(first?.text ?? ''))) {
    const near = first ? spanOver(touched.map(({ span }) => span)) : selection;
    const list = reading.lists.findLast(
      ({ items }) => items.length > 1 && holds(widen(spanOver(items)), near),
    );
    const field = first?.nests ? first.subject.field : list?.subject.field;
    if (list || first?.nests) return [{ field, section: list?.subject.section }];
    if (touched.length > 1 && first?.subject.section !== undefined)
      return [{ text: linesAt(text, selection) }];
    if (first?.subject.column !== undefined) return [{}];
    throw new TaskwrightError(
      'bad-input',
      'There is nothing here to put in another order. Select a list, or several lines.',
    );
  }
  if (!first)
    throw new TaskwrightError('bad-input', 'There is no value here. Select a cell, a field or some text.');

  const lines = touched.filter(({ subject }) => subject.text !== undefined);
  const values = touched
    .filter(({ subject }) => subject.text === undefined)
    .map(({ subject }) =>
      reach === 'column' ? { ...subject, row: undefined, section: undefined } : subject,
    );
  const subjects = [...values, ...passagesOf(lines, reading.pieces)].map((subject) =>
    briefly(subject, reading.pieces),
  );
  return [...new Map(subjects.map((subject) => [keyOf(subject), subject])).values()];
}

/** A list's brackets belong to it. */
const widen = ({ start, end }: Span): Span => ({ start: start - 1, end: end + 1 });

const linesAt = (text: string, { start, end }: Span): string =>
  text
    .slice(text.lastIndexOf('\n', start) + 1, `${text}\n`.indexOf('\n', end - 1))
    .replace(/^[ \t]+|[ \t]+$/gm, '');

function piecesAt({ text, reading: { pieces } }: Plan, selection: Span): Piece[] {
  const overlaps = ({ span }: Piece): boolean =>
    holds(span, selection) || (span.start < selection.end && selection.start < span.end);
  const around = pieces.findLast(({ nests, span }) => nests && holds(widen(span), selection));
  const leaves = pieces.filter((piece) => !piece.nests && overlaps(piece));
  if (around && (leaves.length > 1 || holds(selection, around.span))) return [around];
  if (leaves.length > 0) return leaves;
  // A label or a key stands for the value after it.
  const next = pieces.find(({ span }) => span.start >= selection.end);
  return next && !text.slice(selection.end, next.span.start).includes('\n') ? [next] : [];
}

/** All the lines of a section are named by its heading, which outlives their wording. */
function passagesOf(lines: Piece[], pieces: Piece[]): Subject[] {
  return [...new Set(lines.map(({ subject }) => subject.section))].map((section) => {
    const within = (some: Piece[]): Piece[] => some.filter(({ subject }) => covers({ section }, subject));
    const chosen = within(lines);
    return chosen.length === within(pieces).length
      ? { section }
      : { text: chosen.map(({ text }) => text).join('\n'), section };
  });
}

/** Leaves out the section where the rest is enough. */
function briefly(subject: Subject, pieces: Piece[]): Subject {
  const shorter = { ...subject, section: undefined };
  const reached = (where: Subject): number => pieces.filter((piece) => covers(where, piece.subject)).length;
  return reached(shorter) === reached(subject) ? shorter : subject;
}
