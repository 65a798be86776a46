import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { describeObject } from '#shared/database.ts';
import { sha256 } from '../../../support/hash.ts';
import type { Job } from '../../../support/job.ts';
import type { Database } from '../../shapes/tables/database.ts';
import { PREAMBLE, type ScriptStep } from '../../shapes/tables/script.ts';

export interface Script {
  database: Database;
  /** The statement that says which roles to leave alone. */
  keep: string;
  steps: readonly ScriptStep[];
}

/**
 * Writes a script that psql runs in one transaction. Each step has a heading with a mark that its content cannot
 * hold, so a program can cut the file into steps without reading SQL.
 */
export async function writeScript({ database, keep, steps }: Script, path: string, job: Job): Promise<void> {
  const mark = `-- [${sha256(database.serialise()).slice(0, 12)}]`;
  function* text(): Generator<string | Buffer> {
    yield `${mark} A Taskwright state, for an empty database\nBEGIN;\n${PREAMBLE}\n${keep}\n`;
    for (const [done, { object, sql, rows }] of steps.entries()) {
      job.report({ message: 'Writing the database', done, total: steps.length });
      yield `\n${mark} ${describeObject(object).replace(/\s/g, ' ')}\n${sql}\n`;
      for (const { hash } of rows?.chunks ?? []) yield database.objects.read(hash);
      if (rows) yield '\\.\n';
    }
    yield `\n${mark} end\nANALYZE;\nCOMMIT;\n`;
  }
  await pipeline(text, createWriteStream(path), { signal: job.signal });
}
