import type { Command } from 'commander';
import { type ImportOutcome, summariseImport } from '#shared/api/exchange.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';
import { colours, table } from '../output.ts';

interface Options extends CommonOptions {
  download?: boolean;
  replace?: boolean;
}

export function addImport(program: Command): void {
  command(program, 'import <paths...>', "bring in MCPMark's tasks or results, a bundle, or a review")
    .option('--download', 'fetch the published states that are not at hand')
    .option('--replace', 'let a task take the place of a different one with its id')
    .action((path: string[], { download, replace, ...options }: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const json = await wait(api.exchange.import({ path, download, replace }));
        return { json, lines: describeImport(json) };
      }),
    );
}

function describeImport(outcome: ImportOutcome): string[] {
  const { imported, skipped, notes } = outcome;
  const [first] = imported;
  return [
    ...table([
      ...imported.map(({ id, kind, lacks }) => [kind, id, lacks[0] ? `lacks ${lacks.join('; ')}` : '']),
      ...skipped.map(({ id, reason }) => [colours.dim('skipped'), id, reason]),
    ]),
    ...notes,
    summariseImport(outcome),
    ...(first?.kind === 'review' ? [`Next: taskwright review show ${first.id}`] : []),
  ];
}
