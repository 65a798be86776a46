import { existsSync } from 'node:fs';
import { type ImportOutcome, summariseImport } from '#shared/api/exchange.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { userPath } from '../support/paths.ts';
import { explain } from '../support/system-errors.ts';
import { bundleImporter } from './bundle/importer.ts';
import type { ExchangeContext, Importer, ImportOptions } from './format.ts';
import { mcpmarkTasks } from './mcpmark/import-tasks.ts';
import { mcpmarkResults } from './mcpmark/results/import-results.ts';
import { reviewFile } from './review-file.ts';

const IMPORTERS: readonly Importer[] = [bundleImporter, reviewFile, mcpmarkTasks, mcpmarkResults];

export async function importFrom(
  { path: given, ...options }: ImportOptions & { path: string | string[] },
  context: Omit<ExchangeContext, 'note'>,
): Promise<ImportOutcome> {
  // A mistyped path is refused before anything is written.
  const sources = [...new Set([given].flat().map((path) => userPath(path)))].map((path) => ({
    path,
    importer: importerOf(path),
  }));
  const all: ImportOutcome = { imported: [], skipped: [], states: [], notes: [] };
  const note = (text: string): number => all.notes.push(text);
  for (const [at, { path, importer }] of sources.entries()) {
    const outcome = await importer.read(path, options, { ...context, note }).catch((cause: unknown) => {
      if (at === 0) throw cause;
      const { code, message } = describeError(explain(cause));
      const before = `That was ${path}. From the paths before it: ${summariseImport(all)}`;
      const ids = [...new Set(all.imported.map(({ id }) => id))];
      const kept = ids.length > 0 ? ` These stay: ${sample(ids, 8)}.` : '';
      throw new TaskwrightError(code, [message, before + kept, ...all.notes].join('\n'), { cause });
    });
    all.imported = all.imported.concat(outcome.imported);
    all.skipped = all.skipped.concat(outcome.skipped);
    all.states = [...new Set([...all.states, ...outcome.states])];
  }
  return all;
}

function importerOf(path: string): Importer {
  if (!existsSync(path)) throw new TaskwrightError('not-found', `${path} does not exist.`);
  const importer = IMPORTERS.find(({ recognises }) => recognises(path));
  if (importer) return importer;
  const known = IMPORTERS.map(({ what }) => what).join('; ');
  throw new TaskwrightError('bad-input', `${path} is none of what can be imported: ${known}.`);
}
