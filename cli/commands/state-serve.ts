import { once } from 'node:events';
import type { Command } from 'commander';
import { parseStateRef } from '#shared/state.ts';
import { type CommonOptions, command, SIGNALS, wholeNumberWithin, withWorkspace } from '../command.ts';
import { printJson, printLines, table } from '../output.ts';

export function addStateServe(state: Command): void {
  command(
    state,
    'serve <name>',
    "serve a copy of a GitHub or Notion state as that service's API, and keep running",
  )
    .option('--port <port>', 'default: any free one', wholeNumberWithin(0, 65_535))
    .action((name: string, { port, ...options }: CommonOptions & { port?: number }) =>
      withWorkspace(options, async ({ api }) => {
        const { url, token, variables } = await api.state.serve({ state: parseStateRef(name), port });
        const stopped = Promise.race(SIGNALS.map((signal) => once(process, signal)));
        if (options.json) printJson({ url, token, ...variables });
        else {
          printLines(table(Object.entries({ url, token, ...variables })));
          printLines([
            'Press Ctrl+C to stop it. What is changed in it is lost, unless you capture it first.',
          ]);
        }
        await stopped;
        return undefined;
      }),
    );
}
