import type { Command } from 'commander';
import { count } from '#shared/format.ts';
import { detailsOf, type GateResult } from '#shared/report.ts';
import { type CommonOptions, chooseTasks, command, withWorkspace } from '../command.ts';
import { colours, indent, table, toned } from '../output.ts';

export function addValidate(program: Command): void {
  command(program, 'validate [ids...]', 'run every gate')
    .option('--all', 'every task')
    .action((ids: string[], options: CommonOptions & { all?: boolean }) =>
      withWorkspace(options, async ({ api, wait }) => {
        const json = await wait(api.validation.run({ tasks: await chooseTasks(api, ids, options.all) }));
        const valid = json.tasks.filter((task) => task.valid).length;
        const lines = json.tasks.flatMap((task) => [
          `${colours.bold(task.id)}: ${toned(task.valid ? 'valid' : 'invalid')}`,
          ...indent(describeGates(task.gates)),
        ]);
        lines.push(`${valid} of ${count(json.tasks.length, 'task')} valid.`);
        return { json, lines, negative: valid < json.tasks.length };
      }),
    );
}

export function describeGates(gates: GateResult[]): string[] {
  return table(
    gates.flatMap((gate) => [
      [toned(gate.status), gate.name, gate.message],
      ...detailsOf(gate)
        .flatMap((item) => item.split('\n'))
        .map((line) => ['', '', colours.dim(line)]),
    ]),
  );
}
