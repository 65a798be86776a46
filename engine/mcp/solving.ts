import pLimit from 'p-limit';
import { z } from 'zod';
import type { Api } from '#shared/api/contract.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { readTemplate } from '../support/package.ts';
import { type Offer, type ServedTool, servedTool } from './offer.ts';

/** One attempt at one task. The solver learns nothing but the instruction and what the sandbox's tools tell it. */
export async function solvingOffer(api: Api, task: string): Promise<Offer> {
  const { session, prompt, tools } = await api.solver.begin({ task });
  const instruction = readTemplate('prompts/mcp/solve.md', { prompt: prompt.trim() });

  // In turn, so that an answer waits for the calls that were sent before it.
  const queue = pLimit(1);
  let over = false;
  const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
    queue(() => {
      if (over) throw new TaskwrightError('conflict', 'The answer has been given, and the attempt is over.');
      return work();
    });
  const finish = async (answer?: string): Promise<void> => {
    over = true;
    await api.solver.finish({ session, answer });
  };

  const sandboxTools = tools.map(
    ({ readOnly, ...tool }): ServedTool => ({
      ...tool,
      effect: readOnly ? 'reads' : 'replaces',
      run: (args, { signal }) =>
        inTurn(() => api.solver.call({ session, tool: tool.name, arguments: args }, { signal })),
    }),
  );
  const ours = [
    servedTool({
      name: 'get_instruction',
      description: 'Gives the task that you are to do. Call it first.',
      effect: 'reads',
      input: {},
      run: () => instruction,
    }),
    servedTool({
      name: 'submit_answer',
      description: 'Ends the attempt with your final reply. Call it once, when the work is done.',
      effect: 'adds',
      input: { answer: z.string().describe('The answer that the task asks for, or else what you did.') },
      async run({ answer }) {
        await inTurn(() => finish(answer));
        return 'The attempt is over.';
      },
    }),
  ];

  return {
    instructions: instruction,
    tools: [...ours, ...sandboxTools],
    prompts: [{ name: 'solve', description: 'Do the task.', arguments: [], write: () => instruction }],
    end: () => queue(() => (over ? undefined : finish())),
  };
}
