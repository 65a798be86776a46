import { isDeepStrictEqual } from 'node:util';
import { type Document, parse, parseDocument, stringify, visit } from 'yaml';
import type { z } from 'zod';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { expectMerged } from './conflict-marks.ts';

/** Parses YAML, and so JSON too. `name` is the file that an error speaks of. */
export function parseYaml(text: string, name: string): { document: Document; value: unknown } {
  const document = parseDocument(text, { stringKeys: true });
  // Conflict marks can also pass for a long string.
  if (!document.errors[0]) expectMerged(text, name);
  try {
    if (document.errors[0]) throw document.errors[0];
    expectExactNumbers(document, text, name);
    return { document, value: document.toJS() };
  } catch (error) {
    if (error instanceof TaskwrightError) throw error;
    const cause = describeError(error).message.replace(/:?\n.*/s, '');
    const advice = findSlip(text) ?? 'Mend it and try again.';
    throw new TaskwrightError('bad-input', `${name} is not valid YAML or JSON: ${cause}. ${advice}`);
  }
}

/** A long id would be rounded to another. */
function expectExactNumbers(document: Document, text: string, name: string): void {
  if (!/\b\d{16,}\b/.test(text)) return;
  visit(document, {
    Scalar(_, { value, source = '', range }) {
      if (typeof value !== 'number' || !/^-?[1-9]\d{15,}$/.test(source) || String(value) === source) return;
      const line = text.slice(0, range?.[0]).split('\n').length;
      throw new TaskwrightError(
        'bad-input',
        `${name} has a number at line ${line} that is too long to be kept exactly. Put it in quotes.`,
      );
    },
  });
}

/** What pasting and merging leave in a file, which the parser's own message would not name. */
const SLIPS: [RegExp, string][] = [
  [/^<{7} /, 'it has merge conflict marks. Finish the merge.'],
  [/^```/, 'it has a Markdown fence. Remove the ``` lines.'],
  [/^\/\//, 'it has a // comment. Remove it, or start it with #.'],
  [/^[\s\w-]*:?\u00a0/, 'it has a non-breaking space. Type a plain one.'],
  [/^[\s\w-]*[:-]\s+\{\{/, 'a value that starts with {{ needs quotes.'],
];

/** The likely reason why a text did not parse as it was meant to, if there is one. */
export function findSlip(text: string): string | undefined {
  const lines = text.split('\n');
  for (const [pattern, advice] of SLIPS) {
    const index = lines.findIndex((line) => pattern.test(line));
    if (index >= 0) return `At line ${index + 1}, ${advice}`;
  }
  return undefined;
}

export function readYaml<T>(text: string, name: string, schema: z.ZodType<T>): T {
  return conform(parseYaml(text, name).value, name, schema);
}

/** For the slips that people make most, which zod words for programmers. */
const plainly: z.core.$ZodErrorMap = (issue) => {
  const { code, input, path } = issue;
  if (code === 'invalid_format' && issue.format === 'datetime')
    return 'must be a time in UTC, such as 2025-03-14T10:00:00Z';
  if (code !== 'invalid_type' && code !== 'invalid_union') return undefined;
  if (input === undefined) return 'is missing';
  if (input === null) return path?.length ? 'has no value' : 'it is empty';
  if (code === 'invalid_type' && issue.expected === 'string' && typeof input !== 'object')
    return 'must be text, so put it in quotes';
  if (code === 'invalid_type' && issue.expected === 'number' && /^-?\d+(\.\d+)?$/.test(String(input)))
    return 'must be a number, with no quotes';
  return undefined;
};

export function conform<T>(value: unknown, name: string, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value, { error: plainly });
  if (result.success) return result.data;
  const causes = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `"${path.join('.')}": ${message}` : message,
  );
  throw new TaskwrightError('bad-input', `${name}: ${causes.join('; ')}`);
}

export function toYaml(value: unknown): string {
  const options = { lineWidth: 0, aliasDuplicateObjects: false };
  const readable = stringify(value, options);
  // Block scalars read best, but cannot carry every string, such as one that is only white space.
  const exact = isDeepStrictEqual(parse(readable), JSON.parse(JSON.stringify(value)));
  return exact ? readable : stringify(value, { ...options, blockQuote: false, doubleQuotedAsJSON: true });
}
