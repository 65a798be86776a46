/**
 * A step says `{{root}}` where each sandbox has a value of its own. Other text in double braces stays as it
 * is, and `{{literal:root}}` stands for the text `{{root}}` itself.
 */
export const BRACES = /\{\{((?:literal:)*)(\w+)\}\}/g;
export const LITERAL = 'literal:';

/** Keeps text that only looks like a reference from being expanded. */
export function escapeReferences<T>(value: T, names: readonly string[]): T {
  return mapStrings(value, (text) =>
    text.replace(BRACES, (whole, literal: string, name: string) =>
      names.includes(name) ? `{{${LITERAL}${literal}${name}}}` : whole,
    ),
  );
}

/** A copy of a JSON value, with all that is no list or object changed. */
export function mapLeaves<T>(value: T, change: (value: unknown) => unknown): T {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change)) as T;
  if (typeof value !== 'object' || value === null) return change(value) as T;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change)])) as T;
}

export const mapStrings = <T>(value: T, change: (text: string) => string): T =>
  mapLeaves(value, (leaf) => (typeof leaf === 'string' ? change(leaf) : leaf));

/** Finds the start of each reference to a step's result, or to a part of it. */
export const referencesTo = (name: string): RegExp => new RegExp(`\\{\\{${name}(?=[.}~ ])`, 'g');
