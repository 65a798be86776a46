/** The calls that `value_rules.py` and `line_rules.py` offer in place of a fixed value. */
export type Call =
  | { call: 'any_order'; args: Expected[] }
  | { call: 'labelled'; args: [label: string, value: ValueRule] }
  | { call: 'titled'; args: [level: number, title: ValueRule] }
  | { call: 'optional_heading'; args: [] }
  | { call: 'meaning_of'; args: [line: string] }
  | ValueRule;

export type ValueRule =
  | { call: 'exactly' | 'same_items' | 'matching'; args: [string] }
  | { call: 'near'; args: [value: string, tolerance: number] }
  | { call: 'one_of' | 'anything_but' | 'mentioning' | 'free'; args: string[] };

export type Scalar = string | number | boolean | null;

/** What a check hands to its helper. The draft prints it as Python, and the leeway reads it as Python would. */
export type Expected = Scalar | Expected[] | Map<string, Expected> | Call;

export const isCall = (value: Expected | undefined): value is Call =>
  typeof value === 'object' && value !== null && 'call' in value;

export const isAnyOrder = (value: Expected | undefined): value is Call & { call: 'any_order' } =>
  isCall(value) && value.call === 'any_order';

export const isValueRule = (value: Expected | undefined): value is ValueRule =>
  isCall(value) &&
  !['any_order', 'labelled', 'titled', 'optional_heading', 'meaning_of'].includes(value.call);

export const anyOrder = (items: Expected[]): Call => ({ call: 'any_order', args: items });

/** How one output is checked. */
export interface Comparison {
  /** Takes the path, what is expected, and the options. */
  helper: string;
  expected: Expected;
  options: Record<string, Scalar>;
  /** Such as "CSV, by column and value". */
  words: string;
  /** The helper's verdict, or undefined where only the helper can tell. */
  accepts(text: string): boolean | undefined;
}
