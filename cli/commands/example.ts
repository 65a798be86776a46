import { parse } from 'node:path';
import { type Command, Option } from 'commander';
import { readCalls } from '#engine/workspace/call-files.ts';
import { Label } from '#shared/example.ts';
import { type CommonOptions, command, withWorkspace } from '../command.ts';

export function addExample(program: Command): void {
  const example = program.command('example').description("keep a verifier's regression tests");

  command(example, 'add <id>', 'keep calls that the verifier must accept, or must reject')
    .addOption(new Option('--label <label>').choices(Label.options).makeOptionMandatory())
    .requiredOption('--calls <file>', 'a call file')
    .option('--note <text>', "what it shows (default: the file's name)")
    .action((id: string, options: CommonOptions & { label: Label; calls: string; note?: string }) =>
      withWorkspace(options, async ({ api, wait }) => {
        const { label, calls, note = parse(calls).name } = options;
        const { examples } = await wait(
          api.example.add({ task: id, label, note, from: { calls: readCalls(calls) } }),
        );
        return {
          json: { id, examples },
          lines: [`Added a ${label} example. Next: taskwright validate ${id}`],
        };
      }),
    );
}
