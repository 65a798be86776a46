import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { sha256 } from '#engine/support/hash.ts';
import type { NotRun } from '#shared/api/validation.ts';
import { count } from '#shared/format.ts';
import { describeJudgeCost, judgedBy } from '#shared/grading.ts';
import type { Fault, GateResult, Report } from '#shared/report.ts';
import { describeServer } from '#shared/sandbox.ts';
import { type CommonOptions, chooseTasks, command, withWorkspace } from '../command.ts';
import { type FilterOptions, withFilters } from '../filters.ts';
import { toJunit } from '../junit.ts';
import { colours, indent, table, toned } from '../output.ts';
import { confirmTrust } from '../trust.ts';

const EVIDENCE_SHOWN = 5;

interface Options extends CommonOptions, FilterOptions {
  all?: boolean;
  shard?: { index: number; of: number };
  junit?: string;
  plain?: boolean;
  force?: boolean;
}

export function addValidate(program: Command): void {
  withFilters(command(program, 'validate [ids...]', 'run every gate'))
    .option('--all', 'every task; one that is unchanged since it was valid here is not run again')
    .option('--force', 'with --all or a filter, validate unchanged tasks too')
    .option('--shard <i/n>', 'only the ith of n shares of the tasks; i is from 1', parseShard)
    .option('--junit <file>', 'also write the results as JUnit XML')
    .option('--plain', 'a fresh sandbox and a cold Python for every verdict: slow, and must agree')
    .action((ids: string[], { all, shard = { index: 1, of: 1 }, junit, plain, force, ...options }: Options) =>
      withWorkspace(options, async ({ api, wait }) => {
        const chosen = await chooseTasks(api, ids, all, options);
        const tasks = chosen.filter((id) => shardOf(id, shard.of) === shard.index);
        await confirmTrust(api, tasks);
        if (junit) mkdirSync(dirname(junit), { recursive: true });
        const keepGoing = tasks.length > 1;
        const json = await wait(
          api.validation.run({ tasks, plain, reuse: ids.length === 0 && !force, keepGoing }),
        );
        const { notRun = [] } = json;
        if (junit) writeFileSync(junit, toJunit(json.tasks, notRun));

        const valid = json.tasks.filter((task) => task.valid).length;
        const reused = json.tasks.filter((task) => task.reused).length;
        const lines = [
          ...json.tasks.flatMap(describeReport),
          ...describeNotRun(notRun),
          `${valid} of ${count(json.tasks.length + notRun.length, 'task')} valid.`,
          ...(tasks.length < chosen.length
            ? [`Other shards hold ${count(chosen.length - tasks.length, 'task')}.`]
            : []),
          ...(reused > 0
            ? [`${count(reused, 'was', 'were')} unchanged. Give --force to validate those again.`]
            : []),
        ];
        if (notRun.length === 0) return { json, lines, negative: valid < json.tasks.length };
        const error = { code: 'missing', message: describeNotRun(notRun).join('\n') } as const;
        return { json: { ...json, error }, lines, failure: error.code };
      }),
    );
}

/** Each reason once, under the tasks that it holds for. */
function describeNotRun(notRun: NotRun[]): string[] {
  return [...new Set(notRun.map(({ reason }) => reason))].flatMap((reason) => {
    const ids = notRun.filter((task) => task.reason === reason).map(({ id }) => id);
    return [`${ids.join(', ')}: not run`, ...indent([reason])];
  });
}

/** By its id alone, so that a task stays with its shard's cache when others come and go. */
const shardOf = (id: string, shards: number): number =>
  (Number.parseInt(sha256(id).slice(0, 8), 16) % shards) + 1;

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
  judged,
  servers,
  reused,
}: Report & { id: string; reused: boolean }): string[] {
  const unchanged = judged ? `(unchanged, ${judgedBy([judged.model])})` : '(unchanged)';
  if (reused) return [`${colours.bold(id)}: ${toned('valid')} ${colours.dim(unchanged)}`];
  const held = confinement === 'none' ? 'with no confinement' : `confined by ${confinement}`;
  const cost = `${count(verdicts, 'verdict')} in ${(durationMs / 1000).toFixed(1)} s, ${judged ? describeJudgeCost(judged) : held}`;
  return [
    `${colours.bold(id)}: ${toned(valid ? 'valid' : 'invalid')} ${colours.dim(`(${cost})`)}`,
    ...indent(servers.filter(({ live }) => live).map((server) => `Against ${describeServer(server)}.`)),
    ...indent(describeGates(gates)),
  ];
}

export function describeGates(gates: GateResult[]): string[] {
  const heads = table(
    gates.map(({ status, name, message }, at) => [
      toned(status),
      name,
      status === 'skipped' && message === gates[at - 1]?.message ? colours.dim('Likewise.') : message,
    ]),
  );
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
