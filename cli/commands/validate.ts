import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { count } from '#shared/format.ts';
import type { Fault, GateResult, Report } from '#shared/report.ts';
import { type CommonOptions, chooseTasks, command, withWorkspace } from '../command.ts';
import { toJunit } from '../junit.ts';
import { colours, indent, table, toned } from '../output.ts';
import { confirmTrust } from '../trust.ts';

const EVIDENCE_SHOWN = 5;

interface Options extends CommonOptions {
  all?: boolean;
  shard?: { index: number; of: number };
  junit?: string;
  plain?: boolean;
}

export function addValidate(program: Command): void {
  command(program, 'validate [ids...]', 'run every gate')
    .option('--all', 'every task')
    .option('--shard <i/n>', 'only every nth task, starting with the ith; i is from 1', parseShard)
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--plain', 'a fresh sandbox and a cold Python for every verdict: slow, and must agree')
    .action((ids: string[], { all, shard = { index: 1, of: 1 }, junit, plain, ...options }: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const tasks = (await chooseTasks(api, ids, all)).filter((_, at) => at % shard.of === shard.index - 1);
        await confirmTrust(api, tasks);
        if (junit) mkdirSync(dirname(junit), { recursive: true });
        const json = await wait(api.validation.run({ tasks, plain }));
        if (junit) writeFileSync(junit, toJunit(json.tasks));

        const valid = json.tasks.filter((task) => task.valid).length;
        const lines = [
          ...json.tasks.flatMap(describeReport),
          `${valid} of ${count(json.tasks.length, 'task')} valid.`,
        ];
        return { json, lines, negative: valid < json.tasks.length };
      }),
    );
}

function parseShard(text: string): Options['shard'] {
  const [index = 0, of = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= of) return { index, of };
  throw new InvalidArgumentError('It must be I/N with I from 1 to N, such as 2/4.');
}

function describeReport({
  id,
  valid,
  gates,
  verdicts,
  durationMs,
  confinement,
}: Report & { id: string }): string[] {
  const held = confinement === 'none' ? 'with no confinement' : `confined by ${confinement}`;
  const cost = `${count(verdicts, 'verdict')} in ${(durationMs / 1000).toFixed(1)} s, ${held}`;
  return [
    `${colours.bold(id)}: ${toned(valid ? 'valid' : 'invalid')} ${colours.dim(`(${cost})`)}`,
    ...indent(describeGates(gates)),
  ];
}

export function describeGates(gates: GateResult[]): string[] {
  const heads = table(gates.map(({ status, name, message }) => [toned(status), name, message]));
  return gates.flatMap((gate, at) => [
    heads[at] ?? '',
    ...indent(
      gate.faults.flatMap((fault) => describeFault(fault, gate)),
      4,
    ),
  ]);
}

function describeFault({ kind, cause, place, message, evidence, waiver }: Fault, gate: GateResult): string[] {
  if (waiver) return [colours.dim(`Waived: ${message} ${waiver.reason}`)];
  const more = evidence.length > EVIDENCE_SHOWN ? [`and ${evidence.length - EVIDENCE_SHOWN} more`] : [];
  const names = kind === 'failure' ? [] : [`(cause ${cause}, place ${place})`];
  const details = indent([...evidence.slice(0, EVIDENCE_SHOWN), ...more, ...names]).map(colours.dim);
  return [...(message === gate.message ? [] : [message]), ...details];
}
