import { z } from 'zod';
import { describeError } from '#shared/errors.ts';
import { type AppliedRule, Must } from '#shared/rule.ts';
import { RULES_FILE } from '#shared/task.ts';
import { sha256 } from '../../support/hash.ts';
import { readYaml } from '../../support/yaml.ts';
import { type TaskFiles, textOf } from '../../workspace/task-folder.ts';

// YAML reads a bare 2024 as a number.
const name = z.union([z.string(), z.number().transform(String)]).optional();

/** A part of an output, by names and never by offsets. With no name at all, it is the whole output. */
export const Subject = z.strictObject({
  column: name,
  /** A path such as `invoices.total`, in which `[]` stands for the items of a plain list. */
  field: name,
  label: name,
  heading: name,
  /** Whole lines. */
  text: name,
  /** The first cell of a row, or the first value of a list's item. */
  row: name,
  /** The heading above. Alone, it stands for the prose and the lists there. */
  section: name,
});
export type Subject = z.infer<typeof Subject>;

const StoredRule = z.strictObject({
  outputs: z.array(z.string()).min(1),
  where: Subject.default({}),
  must: Must.superRefine((must, context) => {
    const flaw = flawOf(must);
    if (flaw) context.addIssue(flaw);
  }),
});
export type StoredRule = z.infer<typeof StoredRule>;

/** Why no check could follow a rule. A pattern must mean the same to Python as it does here. */
export function flawOf(must: Must): string | undefined {
  const texts = 'values' in must ? must.values : 'items' in must ? must.items : [];
  if (must.be !== 'one-of' && texts.some((text) => !text.trim()))
    return 'One of the values is blank. Fill it in, or remove it.';
  if (must.be !== 'pattern') return undefined;
  if (/\(\?<|\\[^\WdDsSwWbBnt1-9]|\[\^?\]|\{,/.test(must.pattern.replaceAll('\\\\', ''))) {
    return 'The pattern uses syntax that differs between languages. Keep to classes, groups, repeats and \\d, \\s, \\w or \\b.';
  }
  try {
    new RegExp(must.pattern);
    return undefined;
  } catch (error) {
    return `${describeError(error).message}. Mend the pattern.`;
  }
}

export interface Rule extends Pick<AppliedRule, 'must' | 'origin' | 'because'> {
  where: Subject;
}

export function readRules(files: TaskFiles): StoredRule[] {
  return readYaml(textOf(files, RULES_FILE) ?? '', RULES_FILE, z.array(StoredRule).nullable()) ?? [];
}

const namesOf = (subject: Subject): [string, string][] =>
  Object.entries(subject)
    .filter(([, value]) => value !== undefined)
    .sort();

export const isWhole = (subject: Subject): boolean => namesOf(subject).length === 0;
export const keyOf = (subject: Subject): string => JSON.stringify(namesOf(subject));

export const idOf = (place: string, { origin, where }: Pick<Rule, 'origin' | 'where'>): string =>
  sha256(JSON.stringify([place, origin, keyOf(where)])).slice(0, 12);

/** Whether a rule about `where` reaches the piece of an output that `subject` names in full. */
export function covers(where: Subject, subject: Subject): boolean {
  const { column, field, label, heading, text, row, section } = where;
  if ((row !== undefined && row !== subject.row) || (section !== undefined && section !== subject.section)) {
    return false;
  }
  if (column !== undefined) return column.toLowerCase() === subject.column?.toLowerCase();
  if (label !== undefined) return label.toLowerCase() === subject.label?.toLowerCase();
  if (field !== undefined) return field === subject.field;
  if (heading !== undefined) return heading === subject.heading;
  if (subject.text === undefined) return false;
  return text === undefined ? section !== undefined : text.split('\n').includes(subject.text);
}

export function describeSubject({ column, field, label, heading, text, row, section }: Subject): string {
  const within = row === undefined ? '' : ` of "${row}"`;
  if (column !== undefined) return `the ${within ? 'cell' : 'column'} "${column}"${within}`;
  if (field !== undefined) return `the field "${field}"${within}`;
  if (label !== undefined) return `the value of "${label}"`;
  if (heading !== undefined) return `the heading "${heading}"`;
  if (text !== undefined) return `the text "${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
  if (section === undefined) return 'the whole output';
  return section ? `the text under "${section}"` : 'the text outside any section';
}
