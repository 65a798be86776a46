import type { Command } from 'commander';
import { describePlan, type PublishPlan } from '#shared/publish.ts';
import { parseStateRef } from '#shared/state.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';
import { canAsk, confirm } from '../confirm.ts';
import { indent, printLines, printNote } from '../output.ts';

export function addStatePublish(state: Command): void {
  command(state, 'publish <name>', 'create a Notion state in your own account; NAME@N is version N')
    .requiredOption('--to <page>', 'the URL or id of the page that it goes into')
    .option('--yes', 'create it without asking')
    .action((name: string, options: CommonOptions & { to: string; yes?: boolean }) =>
      withWorkspace(options, async ({ api, wait }) => {
        const { name: stateName, version } = await api.state.show(parseStateRef(name));
        const request = { state: { name: stateName, version }, to: options.to };
        const plan = await wait(api.state.planPublishing(request));
        if (options.json) printNote(linesOf(plan).join('\n'));
        else printLines(linesOf(plan));

        if (!options.yes && !(canAsk() && (await confirm('Create it?'))))
          return {
            json: { ...plan, published: false },
            lines: ['Nothing was created. --yes creates it.'],
            negative: true,
          };
        const published = await wait(api.state.publish(request));
        return { json: { ...published, published: true }, lines: [`Published at ${published.url}`] };
      }),
    );
}

const linesOf = (plan: PublishPlan): string[] => [
  describePlan(plan),
  ...indent(plan.outline),
  ...(plan.omissions.length > 0 ? ['The API cannot create all of it:', ...indent(plan.omissions)] : []),
];
