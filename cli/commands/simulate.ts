import { type Command, Option } from 'commander';
import { describeRehearsal } from '#engine/agents/simulating/describe.ts';
import { proposeHandlers } from '#engine/agents/simulating/tools.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import {
  AGREEMENT_COLUMNS,
  agreementCells,
  describeProposal,
  type Fidelity,
  summariseFidelity,
  type Workbench,
} from '#shared/simulating.ts';
import { parseStateRef, type StatePin, type StateRef } from '#shared/state.ts';
import {
  type CommonOptions,
  command,
  numberWithin,
  type Result,
  type Session,
  withWorkspace,
} from '../command.ts';
import { colours, indent, table } from '../output.ts';
import { addTraverse } from './traverse.ts';

const FROM = ['--from <dir>', 'a folder that "simulate start" wrote'] as const;

/** An action on the state that is the command's argument. */
const onState =
  <Options>(work: (state: StateRef, options: Options, session: Session) => Promise<Result>) =>
  (name: string, options: CommonOptions & Options): Promise<void> =>
    withWorkspace(options, (session) => work(parseStateRef(name), options, session));

const stored = (json: StatePin): Result => ({ json, lines: [`Stored ${json.name}@${json.version}.`] });

export function addSimulate(program: Command): void {
  const simulate = program.command('simulate').description('record a real MCP server, and simulate it');
  addTraverse(simulate);

  command(simulate, 'show <name>', 'the recordings, handlers and proposals of a state').action(
    onState(async (state, _, { api }) => {
      const json = await api.simulation.show({ state });
      return { json, lines: describeBench(json) };
    }),
  );

  command(simulate, 'start <name>', 'write handler skeletons, and the recordings that are not held out')
    .requiredOption('--to <dir>', 'a new or empty folder')
    .action(
      onState<{ to: string }>(async (state, options, { api }) => {
        const to = await api.simulation.writeFolder({ state, to: options.to });
        return {
          json: { to },
          lines: [`Wrote ${to}. Read its README.md, then edit types.json and handlers/.`],
        };
      }),
    );

  command(simulate, 'save <name>', 'store your own handlers and types as a new version')
    .requiredOption(...FROM)
    .action(
      onState<{ from: string }>(async (state, { from }, { api }) =>
        stored(await api.simulation.save({ state, ...(await api.simulation.readFolder({ state, from })) })),
      ),
    );

  command(
    simulate,
    'propose <name>',
    'as an agent: propose handlers, and compare them with the recordings shown',
  )
    .requiredOption(...FROM)
    .requiredOption('--model <name>', "the name that the agent's work is kept under")
    .action(
      onState<{ from: string; model: string }>(async (state, { from, model }, { api, asAgent }) => {
        const change = await api.simulation.readFolder({ state, from });
        const json = await proposeHandlers(asAgent(model), state, change);
        const proposal = (await api.simulation.show({ state })).proposals.find(({ by }) => by === model);
        const outcome = proposal
          ? describeProposal(proposal)
          : `Nothing was proposed, since no handler or type in ${from} has been edited.`;
        return { json, lines: [describeRehearsal(json), outcome] };
      }),
    );

  command(simulate, 'ask <name>', 'have the agent propose handlers')
    .option('--calls', 'have it propose calls to traverse with instead')
    .option('--model <name>', 'the model (default: as in the settings)')
    .action(
      onState<{ calls?: boolean; model?: string }>(async (state, { calls, model }, { api, wait }) => {
        const json = await wait(api.simulation.ask({ state, model, wanted: calls ? 'calls' : 'handlers' }));
        const proposal = (await api.simulation.show({ state })).proposals.find(({ by }) => by === json.by);
        const outcome = proposal ? describeProposal(proposal) : `${json.by} proposed nothing.`;
        return { json: { ...json, proposal }, lines: [json.said, outcome], negative: !proposal };
      }),
    );

  command(simulate, 'accept <name>', "store an agent's handlers and types as a new version")
    .requiredOption('--proposal <agent>', 'whose')
    .action(
      onState<{ proposal: string }>(async (state, { proposal }, { api }) =>
        stored(await api.simulation.accept({ state, by: proposal })),
      ),
    );

  command(simulate, 'reject <name>', "drop an agent's proposal")
    .requiredOption('--proposal <agent>', 'whose')
    .action(
      onState<{ proposal: string }>(async (state, { proposal }, { api }) => {
        await api.simulation.reject({ state, by: proposal });
        return { json: { rejected: proposal }, lines: ['Rejected.'] };
      }),
    );

  command(simulate, 'fidelity <name>', 'compare the handlers with the recordings that are held out')
    .option(...FROM)
    .addOption(
      new Option('--proposal <agent>', "with this agent's proposal laid over them").conflicts('from'),
    )
    .option('--shown', 'with those that are shown instead')
    .option('--at-least <f1>', 'exit with 1 below this F1, such as 0.95', numberWithin(0, 1))
    .action(
      onState<{ from?: string; proposal?: string; shown?: boolean; atLeast?: number }>(
        async (state, { from, proposal, shown, atLeast = 0 }, { api, wait }) => {
          const bench = await api.simulation.show({ state });
          const asIf = from
            ? await api.simulation.readFolder({ state, from })
            : bench.proposals.find(({ by }) => by === proposal);
          if (proposal !== undefined && !asIf)
            throw new TaskwrightError('not-found', `${proposal} has proposed nothing for that state.`);
          const json = await wait(api.simulation[shown ? 'rehearse' : 'fidelity']({ state, asIf }));
          return { json, lines: describeFidelity(json), negative: (json.success.f1 ?? 0) < atLeast };
        },
      ),
    );

  command(simulate, 'forget <name>', 'make a version with no recordings, to share').action(
    onState(async (state, _, { api }) => stored(await api.simulation.forget({ state }))),
  );
}

const describeBench = ({ servers, recordings, handlers, proposals }: Workbench): string[] => [
  ...servers.flatMap(({ name, simulated, heldOut }) => [
    `${colours.bold(name)}: ${simulated ? 'simulated' : 'live'}, ${count(recordings.filter(({ server }) => server === name).length, 'recording')} shown and ${heldOut} held out`,
    ...indent(Object.keys(handlers).filter((file) => file.startsWith(`${name}/`))),
  ]),
  ...proposals.map(describeProposal),
];

const describeFidelity = (fidelity: Fidelity): string[] => [
  ...fidelity.tools.flatMap(({ tool, mismatches }) =>
    mismatches.flatMap(({ kind, arguments: args, message }) => [
      `${colours.red(kind)} ${tool} ${colours.dim(JSON.stringify(args))}`,
      ...indent([message.trim()]),
    ]),
  ),
  ...table(
    [
      ...fidelity.tools.map((each) => [`${each.server} ${each.tool}`, ...agreementCells(each)]),
      ['All', ...agreementCells(fidelity)],
    ],
    ['Tool', ...AGREEMENT_COLUMNS],
  ),
  summariseFidelity(fidelity),
];
