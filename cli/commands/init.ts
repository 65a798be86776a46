import type { Command } from 'commander';
import { count } from '#shared/format.ts';
import { type CommonOptions, command, withEngine } from '../command.ts';

export function addInit(program: Command): void {
  command(program, 'init', 'make a workspace, in the current folder unless --workspace names another')
    .option('--starter', 'add the starter library')
    .action((options: CommonOptions & { starter?: boolean }) =>
      withEngine(options, async ({ api }) => {
        const workspace = await api.workspace.create({
          path: options.workspace ?? '.',
          starter: options.starter,
        });
        const { tasks } = await api.task.list();
        return {
          json: workspace,
          lines: [
            `The workspace ${workspace.path} is ready, with ${count(tasks.length, 'task')}.`,
            'Open it with "taskwright studio".',
          ],
        };
      }),
    );
}
