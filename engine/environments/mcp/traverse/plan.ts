import type { Arguments, CallStep, Tool } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { canonical } from '#shared/records.ts';
import { Corruption, type Setup, type StateServer } from '#shared/servers.ts';
import type { PlannedCall, Traversal, TraversalPlan } from '#shared/simulating.ts';
import { Draw } from '../../../support/draw.ts';
import { sha256 } from '../../../support/hash.ts';
import { checkFor } from '../../../validation/arguments.ts';
import { CORRUPTIONS } from './corruptions.ts';
import { slotsOf } from './slots.ts';

export function serverOf({ servers }: Setup, wanted: string | undefined): StateServer {
  const found = servers.filter(({ name }) => name === (wanted ?? name));
  if (found[0] && found.length === 1) return found[0];
  const names =
    sample(
      servers.map(({ name }) => name),
      8,
    ) || 'none';
  const cause = wanted ? `There is no server "${wanted}".` : 'Name the server to traverse.';
  throw new TaskwrightError('bad-input', `${cause} The state has: ${names}.`);
}

/** The opening, then each valid call with its corruptions after it. The same seed gives the same plan. */
export function planTraversal(server: StateServer, traversal: Traversal): TraversalPlan {
  const { name, config, readOnly: marked = [] } = server;
  if (!config)
    throw new TaskwrightError('bad-input', `The state has no command or URL for the server ${name}.`);
  const tools = server.tools.map((tool) => ({
    ...tool,
    readOnly: tool.readOnly || marked.includes(tool.name),
  }));
  const given = traversal.calls.map(({ purpose, ...step }, at) => {
    const tool = tools.find((each) => each.name === step.tool);
    const refuse = (cause: string): Error => new TaskwrightError('bad-input', `Step ${at + 1}: ${cause}`);
    if (!tool)
      throw refuse(
        `${name} has no tool "${step.tool}". It has ${tools.map((each) => each.name).join(', ')}.`,
      );
    if (at < traversal.opening && !tool.readOnly)
      throw refuse(`${step.tool} is not read-only, so it cannot be in the opening.`);
    return { step, tool };
  });

  const looks = tools.filter(
    ({ readOnly, inputSchema }) => readOnly && checkFor(inputSchema)({}).length === 0,
  );
  const opening = [
    ...looks.map((tool) => ({ tool: tool.name, arguments: {} })),
    ...given.slice(0, traversal.opening).map(({ step }) => step),
  ];
  const corrupt = corrupter(traversal);
  const calls: PlannedCall[] = [
    ...opening.map((step) => ({ ...step, readOnly: true, opening: true })),
    ...given
      .slice(traversal.opening)
      .flatMap(({ step, tool }) => [{ ...step, readOnly: tool.readOnly }, ...corrupt(step, tool)]),
  ];
  const untouched = tools
    .map((tool) => tool.name)
    .filter((tool) => !calls.some((call) => call.tool === tool));
  return { server: name, config, calls, untouched, digest: sha256(canonical([config, calls])).slice(0, 12) };
}

/** Each tool takes the four ways in turn, and is never sent the same corruption twice. */
function corrupter({ seed, corruptions }: Traversal): (step: CallStep, tool: Tool) => PlannedCall[] {
  const draw = new Draw(`corruptions ${seed}`);
  const turns = new Map<string, Corruption[]>();
  const sent = new Set<string>();
  const earlier = new Set<unknown>();
  return ({ arguments: valid }, { name: tool, inputSchema: schema, readOnly }) => {
    const keyOf = (args: Arguments): string => canonical([tool, args]);
    const ways = turns.get(tool) ?? draw.sample(Corruption.options);
    const made: PlannedCall[] = [];
    for (const corruption of ways) {
      if (made.length === corruptions) break;
      const all = CORRUPTIONS[corruption]({ arguments: valid, schema, readOnly, earlier });
      const args = draw.pick(all.filter((each) => !sent.has(keyOf(each))));
      if (!args) continue;
      sent.add(keyOf(args));
      made.push({ tool, arguments: args, readOnly, corruption });
    }
    const isUsed = (way: Corruption): number => Number(made.some(({ corruption }) => corruption === way));
    turns.set(
      tool,
      ways.toSorted((a, b) => isUsed(a) - isUsed(b)),
    );
    for (const { value } of slotsOf(valid)) earlier.add(value);
    return made;
  };
}
