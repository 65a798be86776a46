import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { z } from 'zod';
import type { Step } from '#shared/calls.ts';
import { type CorpusTask, Replacements, readCorpus } from './corpus.ts';

const CORPUS = join(import.meta.dirname, '..', 'drafts');

const ByPath = z.record(z.string(), z.string().nullable()).default({});
const Work = z.strictObject({ move: ByPath, write: ByPath, answer: z.string().nullish() });
type Work = z.infer<typeof Work>;

const Variation = Work.extend({ replace: Replacements });
type Variation = z.infer<typeof Variation>;

const TaskFile = z.strictObject({
  instruction: z.string(),
  state: z.record(z.string(), z.string()),
  solution: Work,
  wrong: z.record(z.string(), Variation),
  valid: z.record(z.string(), Variation),
});

function vary(solution: Work, edit: (text: string) => string, { move, write, answer }: Variation): Work {
  const edited = Object.entries(solution.write).map(([path, text]) => [path, text && edit(text)]);
  return {
    move: { ...solution.move, ...move },
    write: { ...Object.fromEntries(edited), ...write },
    answer: answer === undefined ? solution.answer && edit(solution.answer) : answer,
  };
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

function writeState(state: Record<string, string>, folder: string): string {
  for (const [path, text] of Object.entries(state)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export const filesCorpus = (): CorpusTask[] =>
  readCorpus(CORPUS, {
    env: 'filesystem',
    task: TaskFile,
    source: ({ state }, folder) => writeState(state, folder),
    steps: ({ solution }, edit, variation = Variation.parse({})) => stepsOf(vary(solution, edit, variation)),
  });
