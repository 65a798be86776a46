import type { Command } from 'commander';
import { type CommonOptions, command, withEngine } from '../command.ts';
import { colours, table } from '../output.ts';

export function addDoctor(program: Command): void {
  command(
    program,
    'doctor',
    'say what is installed, what each missing thing disables, and how to get it',
  ).action((options: CommonOptions) =>
    withEngine(options, async ({ api }) => {
      const json = await api.system.doctor();
      const rows = json.findings.flatMap(({ name, ok, version, detail, disables, remedy }) => [
        [
          ok ? colours.green('ok') : colours.yellow('missing'),
          name,
          version ? `${version}, ${detail}` : detail,
        ],
        ...(disables ? [['', '', `Disables: ${disables}`]] : []),
        ...(remedy ? [['', '', remedy]] : []),
      ]);
      return { json, lines: table(rows) };
    }),
  );
}
