import { z } from 'zod';
import { isCallStep, type Step, Tool } from '#shared/calls.ts';
import type { Distractors } from '#shared/plan.ts';
import { environmentOf } from '../environments/registry.ts';
import { Draw } from '../support/draw.ts';
import { readTemplate } from '../support/package.ts';
import { byCodeUnit } from '../support/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** As in LiveMCP-101, and within the 128 that OpenAI takes. */
const MOST_TOOLS = 125;
/** What a model's endpoint takes as a tool's name. */
const NAME = /^[\w-]{1,64}$/;

/** What a solver is offered, besides the tools that the plan uses. */
export interface Drawn {
  record: Distractors;
  /** The tools of other servers. */
  others: Tool[];
  /** The state's own that there was no room for. */
  withheld: string[];
}

interface Wanted {
  plan: readonly Step[];
  own: readonly Tool[];
  pool: readonly Tool[];
  distractors: number;
  seed: number;
}

/** The same for one seed, whatever order the tools come in. The state's own come first, as they may be another route. */
export function drawDistractors({ plan, own, pool, distractors, seed }: Wanted): Drawn {
  const draw = new Draw(`distractors ${seed}`);
  const used = new Set(plan.filter(isCallStep).map(({ tool }) => tool));
  const taken = new Set([...used, ...own.map(({ name }) => name)]);
  const unused = own.map(({ name }) => name).filter((name) => !used.has(name));
  const room = Math.max(0, MOST_TOOLS - (own.length - unused.length));
  const kept = draw.sample(unused.sort(byCodeUnit), room).sort(byCodeUnit);
  const free = new Map(
    pool.filter(({ name }) => NAME.test(name) && !taken.has(name)).map((tool) => [tool.name, tool]),
  );
  const others = draw.sample(byName([...free.values()]), Math.min(distractors, room - kept.length));
  return {
    record: { seed, own: kept, others: byName(others).map(({ name }) => name) },
    others,
    withheld: unused.filter((name) => !kept.includes(name)),
  };
}

export const byName = (tools: readonly Tool[]): Tool[] =>
  tools.toSorted((a, b) => byCodeUnit(a.name, b.name));

/** The bundled catalogue, and the tools that the workspace's other states list. No server is started for them. */
export function poolIn({ states }: Workspace, except: string): Tool[] {
  const listed = states.list().states.flatMap((state) => {
    const { listedTools } = environmentOf(state.env);
    try {
      return listedTools && state.name !== except ? listedTools(states.snapshot(state)) : [];
    } catch {
      // A damaged state is no reason to refuse a trial on another.
      return [];
    }
  });
  return [...z.array(Tool).parse(JSON.parse(readTemplate('servers/distractors.json'))), ...listed];
}
