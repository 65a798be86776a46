import type { Command } from 'commander';
import { count } from '#shared/format.ts';
import { type CommonOptions, chooseTasks, command, withWorkspace } from '../command.ts';
import { indent } from '../output.ts';

interface Options extends CommonOptions {
  all?: boolean;
  format: string;
  out: string;
  draft?: boolean;
}

export function addExport(program: Command): void {
  command(program, 'export [ids...]', 'write tasks and their states out for another harness')
    .option('--all', 'every task')
    .requiredOption('--format <format>', 'mcpmark')
    .requiredOption('--out <dir>', 'a folder, which may be a checkout of the harness')
    .option('--draft', 'also export tasks that are not valid')
    .action((ids: string[], { all, format, out, draft, ...options }: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const tasks = await chooseTasks(api, ids, all);
        const json = await wait(api.exchange.export({ tasks, format, out, draft }));
        const lines = json.exported.flatMap(({ id, path, command }) => [id, ...indent([path, command])]);
        return { json, lines: [...lines, `Exported ${count(json.exported.length, 'task')} to ${json.out}.`] };
      }),
    );
}
