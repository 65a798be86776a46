import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Step } from '#shared/calls.ts';

export interface Case {
  label: 'wrong' | 'valid';
  name: string;
  steps: Step[];
}

export interface CorpusTask {
  id: string;
  instruction: string;
  env: string;
  /** What to capture its state from. It may write that in `folder`. */
  source(folder: string): string;
  solution: Step[];
  cases: Case[];
}

type Written = { instruction: string } & Record<
  Case['label'],
  Record<string, { replace: Record<string, string> }>
>;
type Variation<Task extends Written> = Task[Case['label']][string];

/** How one corpus writes its tasks. */
interface Format<Task extends Written> {
  env: string;
  task: z.ZodType<Task>;
  source(task: Task, folder: string): string;
  /** The solution's steps, or a case's. `edit` makes the case's replacements in a text. */
  steps(task: Task, edit: (text: string) => string, variation?: Variation<Task>): Step[];
}

export const Replacements = z.record(z.string(), z.string()).default({});

/** The tasks in a folder, with each solution and case as tool calls. */
export function readCorpus<Task extends Written>(folder: string, format: Format<Task>): CorpusTask[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
  return names.sort().map((file) => {
    const id = basename(file, '.yaml');
    const task = format.task.parse(parse(readFileSync(join(folder, file), 'utf8')));
    const cases = (['wrong', 'valid'] as const).flatMap((label) =>
      (Object.entries(task[label]) as [string, Variation<Task>][]).map(([name, variation]) => ({
        label,
        name,
        steps: replacing(variation.replace, `${id}: ${name}`, (edit) => format.steps(task, edit, variation)),
      })),
    );
    return {
      id,
      instruction: task.instruction,
      env: format.env,
      source: (place) => format.source(task, place),
      solution: format.steps(task, (text) => text),
      cases,
    };
  });
}

function replacing<T>(
  replace: Record<string, string>,
  name: string,
  work: (edit: (text: string) => string) => T,
): T {
  const unused = new Set(Object.keys(replace));
  const result = work((text) =>
    Object.entries(replace).reduce((edited, [before, after]) => {
      if (edited.includes(before)) unused.delete(before);
      return edited.replaceAll(before, () => after);
    }, text),
  );
  // Such a case would be the solution under another name.
  if (unused.size > 0) throw new Error(`${name} replaces what is not there: ${JSON.stringify([...unused])}`);
  return result;
}
