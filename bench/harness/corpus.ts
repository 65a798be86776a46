import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Step } from '#shared/calls.ts';

const CORPUS = join(import.meta.dirname, '..', 'drafts');

const ByPath = z.record(z.string(), z.string().nullable()).default({});
const Work = z.strictObject({ move: ByPath, write: ByPath, answer: z.string().nullish() });
type Work = z.infer<typeof Work>;

const Variation = Work.extend({ replace: z.record(z.string(), z.string()).default({}) });
type Variation = z.infer<typeof Variation>;

const TaskFile = z.strictObject({
  instruction: z.string(),
  state: z.record(z.string(), z.string()),
  solution: Work,
  wrong: z.record(z.string(), Variation),
  valid: z.record(z.string(), Variation),
});

export interface Case {
  label: 'wrong' | 'valid';
  name: string;
  steps: Step[];
}

export interface CorpusTask {
  id: string;
  instruction: string;
  state: Record<string, string>;
  solution: Step[];
  cases: Case[];
}

function vary(solution: Work, { replace, move, write, answer }: Variation, name: string): Work {
  const unused = new Set(Object.keys(replace));
  const edit = (text: string): string =>
    Object.entries(replace).reduce((edited, [before, after]) => {
      if (edited.includes(before)) unused.delete(before);
      return edited.replaceAll(before, () => after);
    }, text);
  const edited = Object.entries(solution.write).map(([path, text]) => [path, text && edit(text)]);
  const varied = {
    move: { ...solution.move, ...move },
    write: { ...Object.fromEntries(edited), ...write },
    answer: answer === undefined ? solution.answer && edit(solution.answer) : answer,
  };
  // Such a case would be the solution under another name.
  if (unused.size > 0) throw new Error(`${name} replaces what is not there: ${JSON.stringify([...unused])}`);
  return varied;
}

function stepsOf({ move, write, answer }: Work): Step[] {
  const kept = (paths: Work['move']): [string, string][] =>
    Object.entries(paths).filter((entry): entry is [string, string] => entry[1] !== null);
  const inRoot = (path: string): string => `{{root}}/${path}`;
  const targets = [...kept(move).map(([, to]) => to), ...kept(write).map(([path]) => path)];
  // The server makes a folder only inside one that exists.
  const foldersOf = (path: string): string[] =>
    path.includes('/') ? [...foldersOf(posix.dirname(path)), posix.dirname(path)] : [];
  return [
    ...[...new Set(targets.flatMap(foldersOf))].map((path) => ({
      tool: 'create_directory',
      arguments: { path: inRoot(path) },
    })),
    ...kept(move).map(([from, to]) => ({
      tool: 'move_file',
      arguments: { source: inRoot(from), destination: inRoot(to) },
    })),
    ...kept(write).map(([path, content]) => ({
      tool: 'write_file',
      arguments: { path: inRoot(path), content },
    })),
    ...(answer ? [{ answer }] : []),
  ];
}

/** The tasks in `bench/drafts`, with each solution and case as tool calls. */
export function readCorpus(): CorpusTask[] {
  const names = readdirSync(CORPUS).filter((name) => name.endsWith('.yaml'));
  return names.sort().map((file) => {
    const id = basename(file, '.yaml');
    const task = TaskFile.parse(parse(readFileSync(join(CORPUS, file), 'utf8')));
    const cases = (['wrong', 'valid'] as const).flatMap((label) =>
      Object.entries(task[label]).map(([name, variation]) => ({
        label,
        name,
        steps: stepsOf(vary(task.solution, variation, `${id}: ${name}`)),
      })),
    );
    return { id, instruction: task.instruction, state: task.state, solution: stepsOf(task.solution), cases };
  });
}
