import type { Must, Span } from '#shared/rule.ts';
import type { Comparison, Expected } from '../expected.ts';
import { covers, isWhole, type Rule, type Subject } from '../rule.ts';
import { ruleFor, splitNumbers } from '../values.ts';

/** The least that a rule can be about: a cell, a field, a label's value, a heading or a line. */
export interface Piece {
  subject: Subject;
  span: Span;
  text: string;
  /** A field that holds others. */
  nests?: boolean;
}

/** Rows, items or lines that might come in another order. */
export interface List {
  subject: Subject;
  items: Span[];
}

/** How strictly an output is compared where no rule applies. */
export interface Strictness {
  ordered: boolean;
  /** Whether 5 stands for 5.00. */
  byValue: boolean;
  exactHeader: boolean;
}

/** An output, taken apart by its format. */
export interface Reading {
  pieces: Piece[];
  lists: List[];
  /** Where two rules reach one piece, the later holds. */
  compare(rules: Rule[], strictness: Strictness): Comparison;
  /** Writes a value as it would stand in place of a piece. */
  spell(value: string, piece: Piece): string;
}

export const nameOfPiece = ({ subject: { column, field, label } }: Piece): string =>
  column ?? label ?? field?.replaceAll('[]', '').split('.').at(-1) ?? '';

/** Such a value is a name, even if it is written in digits: version 1.10 is not 1.1. */
export const isIdentifier = (piece: Piece): boolean =>
  /(^|[\W_])(id|version|release|zip|postcode|code|phone|sku|isbn|ref)$/i.test(nameOfPiece(piece));

/** An order is a matter for a list, unless the rule names one value, such as "a, b, c". */
export const ordersList = ({ must, where }: Rule): boolean =>
  must.be === 'any-order' && where.column === undefined && where.label === undefined;

export const ruleAt = (piece: Piece, rules: Rule[]): Rule | undefined =>
  rules.findLast((rule) => !ordersList(rule) && covers(rule.where, piece.subject));

export function expectedAt(piece: Piece, rules: Rule[]): Expected {
  const named =
    isIdentifier(piece) && /^\d+\.\d+$/.test(piece.text) && splitNumbers(piece.text).words === '\n';
  const must: Must | undefined = ruleAt(piece, rules)?.must ?? (named ? { be: 'exact' } : undefined);
  return must ? ruleFor(must, piece.text) : piece.text;
}

/** Whether the rules, or else `otherwise`, hold a list to its order. */
export function isOrdered({ subject }: List, rules: Rule[], otherwise: boolean): boolean {
  const rule = rules.findLast(
    (each) =>
      (ordersList(each) || each.must.be === 'exact') && (isWhole(each.where) || covers(each.where, subject)),
  );
  return rule ? rule.must.be === 'exact' : otherwise;
}
