import { isDeepStrictEqual } from 'node:util';
import { type Document, parse, parseDocument, stringify, YAMLError } from 'yaml';
import type { z } from 'zod';
import { describeError, TaskwrightError } from '#shared/errors.ts';

/** Parses YAML, and so JSON too. `name` is the file that an error speaks of. */
export function parseYaml(text: string, name: string): { document: Document; value: unknown } {
  const document = parseDocument(text, { stringKeys: true });
  try {
    if (document.errors[0]) throw document.errors[0];
    return { document, value: document.toJS() };
  } catch (error) {
    throw new TaskwrightError('bad-input', `${name} is not valid YAML or JSON: ${diagnose(text, error)}`);
  }
}

function diagnose(text: string, error: unknown): string {
  const lines = text.split('\n');
  const conflict = lines.findIndex((line) => line.startsWith('<<<<<<< '));
  if (conflict >= 0) return `it has merge conflict marks at line ${conflict + 1}. Finish the merge.`;
  const line = (error instanceof YAMLError && error.linePos?.[0].line) || 0;
  if (/[:-]\s+\{\{/.test(lines[line - 1] ?? ''))
    return `at line ${line}, a value that starts with {{ needs quotes.`;
  return `${describeError(error).message.replace(/:?\n.*/s, '')}. Mend it and try again.`;
}

export function readYaml<T>(text: string, name: string, schema: z.ZodType<T>): T {
  return conform(parseYaml(text, name).value, name, schema);
}

export function conform<T>(value: unknown, name: string, schema: z.ZodType<T>): T {
  const result = schema.safeParse(value);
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
