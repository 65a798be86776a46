import { anyOrder, type Expected, isAnyOrder, isValueRule } from '../expected.ts';
import type { Rule } from '../rule.ts';
import { obeys, pairOff, ruleFor, tidy } from '../values.ts';
import { isOrdered, type List, type Piece, type Reading, ruleAt } from './reading.ts';
import { parseJson, parseYamlTree, type Tree } from './trees.ts';

/** Lists whose order is their meaning, whatever the instruction says. */
const SEQUENCE = /(steps|path|route|coordinates|history|sequence|ranking|args|command|\[\])$/i;

/** What a rule sees of a field: its values, one to a line. */
function textIn({ value }: Tree): string {
  if (value instanceof Map || Array.isArray(value)) return Array.from(value.values(), textIn).join('\n');
  return value === null ? '' : String(value);
}

function same(wanted: Expected | undefined, found: Tree): boolean {
  const { value } = found;
  if (isValueRule(wanted)) return obeys(textIn(found), wanted);
  if (Array.isArray(value)) {
    if (isAnyOrder(wanted)) return pairOff(wanted.args, value, same);
    return (
      Array.isArray(wanted) &&
      wanted.length === value.length &&
      value.every((item, at) => same(wanted[at], item))
    );
  }
  if (value instanceof Map) {
    return (
      wanted instanceof Map &&
      wanted.size === value.size &&
      [...value].every(([key, item]) => same(wanted.get(key), item))
    );
  }
  return typeof wanted === 'string' && typeof value === 'string'
    ? tidy(wanted) === tidy(value)
    : wanted === value;
}

/** JSON or YAML that holds a list or a map. An `edited` file's lists keep their order. */
export function readData(text: string, format: 'JSON' | 'YAML', edited: boolean): Reading | undefined {
  const parse = format === 'JSON' ? parseJson : parseYamlTree;
  const root = parse(text);
  if (typeof root === 'string' || typeof root.value !== 'object' || root.value === null) return undefined;
  const pieces: Piece[] = [];
  const lists: List[] = [];

  /** Notes the pieces, and gives back how to expect the tree. */
  const visit = (
    tree: Tree,
    field: string,
    row?: string,
  ): ((rules: Rule[], ordered: boolean) => Expected) => {
    const { value, span } = tree;
    const nests = typeof value === 'object' && value !== null;
    const piece = { subject: { field, row }, span, text: textIn(tree), nests };
    if (tree !== root) pieces.push(piece);
    let plain: (rules: Rule[], ordered: boolean) => Expected;
    if (Array.isArray(value)) {
      const list = { subject: { field, row }, items: value.map((item) => item.span) };
      lists.push(list);
      const items = value.map((item) => visit(item, `${field}[]`, row ?? textIn(item).split('\n', 1)[0]));
      plain = (rules, ordered) => {
        const all = items.map((item) => item(rules, ordered));
        return all.length < 2 || isOrdered(list, rules, ordered || SEQUENCE.test(field))
          ? all
          : anyOrder(all);
      };
    } else if (value instanceof Map) {
      const prefix = field.replace(/\[\]$/, '');
      const fields = [...value].map(
        ([key, item]) => [key, visit(item, prefix ? `${prefix}.${key}` : key, row)] as const,
      );
      plain = (rules, ordered) => new Map(fields.map(([key, item]) => [key, item(rules, ordered)]));
    } else {
      plain = () => value;
    }
    return (rules, ordered) => {
      const must = ruleAt(piece, rules)?.must;
      if (must?.be === 'exact') return plain([], true);
      return must ? ruleFor(must, piece.text) : plain(rules, ordered);
    };
  };
  const expect = visit(root, '');

  return {
    pieces,
    lists,
    spell: (value, { span }) =>
      /^-?\d/.test(text.slice(span.start, span.end)) && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value)
        ? value
        : JSON.stringify(value),
    compare(rules, strictness) {
      const ordered = strictness.ordered || edited;
      const expected = expect(rules, ordered);
      return {
        helper: `expect_${format.toLowerCase()}`,
        expected,
        options: {},
        words: `${format}, by field and value, with lists ${isOrdered({ subject: {}, items: [] }, rules, ordered) ? 'in this' : 'in any'} order`,
        accepts(other) {
          const found = parse(other);
          return found === 'unusual' ? undefined : found !== 'invalid' && same(expected, found);
        },
      };
    },
  };
}
