import type { Command } from 'commander';
import { type CommonOptions, command, withEngine } from '../command.ts';
import { table } from '../output.ts';

export function addContainers(program: Command): void {
  command(program, 'containers', 'list the running containers that a state can be captured from').action(
    (options: CommonOptions) =>
      withEngine(options, async ({ api }) => {
        const json = await api.system.containers();
        const rows = json.containers.map(({ name, image, status, postgres }) => [
          name,
          image,
          status,
          `docker:${name}${postgres ? '' : ':/path'}`,
        ]);
        const lines =
          rows.length > 0 ? table(rows, ['name', 'image', 'status', 'source']) : ['No container is running.'];
        return { json, lines };
      }),
  );
}
