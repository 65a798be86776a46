import { join } from 'node:path';
import { z } from 'zod';
import { type CorpusTask, Replacements, readCorpus } from './corpus.ts';

const CORPUS = join(import.meta.dirname, '..', 'drafts-postgres');

const Sql = z.string().optional();
const Work = z.strictObject({ sql: Sql, answer: z.string().nullish() });
const Variation = Work.extend({ replace: Replacements, before: Sql, after: Sql });

const TaskFile = z.strictObject({
  instruction: z.string(),
  dump: z.string(),
  solution: Work,
  wrong: z.record(z.string(), Variation),
  valid: z.record(z.string(), Variation),
});

export const postgresCorpus = (): CorpusTask[] =>
  readCorpus(CORPUS, {
    env: 'postgres',
    task: TaskFile,
    source: ({ dump }) => join(CORPUS, dump),
    steps({ solution }, edit, varied = Variation.parse({})) {
      const { sql = solution.sql && edit(solution.sql), answer = solution.answer && edit(solution.answer) } =
        varied;
      const calls = [varied.before, sql, varied.after].filter(Boolean);
      return [
        ...calls.map((text) => ({ tool: 'execute_sql', arguments: { sql: text } })),
        ...(answer ? [{ answer }] : []),
      ];
    },
  });
