import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { pageOf } from '../agents/context.ts';
import { readLocal, writeLocal } from '../workspace/local-files.ts';
import type { Scratch } from '../workspace/scratch.ts';
import { type ServedTool, servedTool } from './offer.ts';

/** Well under what clients let one result hold. */
export const PAGE_CHARS = 30_000;
const RESULTS_KEPT = 20;

/** The tools, with long results cut, and one more that reads on. The rest is on disk, where a later process finds it. */
export function paged(tools: ServedTool[], scratch: Scratch): ServedTool[] {
  const pathOf = (...name: string[]): string => scratch.path('results', ...name);

  function cut(text: string): string {
    if (text.length <= PAGE_CHARS) return text;
    const call = `${Date.now().toString(36)}${randomUUID().slice(0, 4)}`;
    writeLocal(scratch, pathOf(call), text);
    for (const old of readdirSync(pathOf()).sort().slice(0, -RESULTS_KEPT))
      rmSync(pathOf(old), { force: true });
    return pageOf(text, call, 0, PAGE_CHARS);
  }

  const readMore = servedTool({
    name: 'read_more',
    description: 'Reads on in the result of an earlier call that was cut.',
    effect: 'reads',
    input: { call: z.string().regex(/^\w+$/), offset: z.int().min(0) },
    run({ call, offset }) {
      const text = readLocal(pathOf(call), z.string());
      if (text) return pageOf(text, call, offset, PAGE_CHARS);
      throw new TaskwrightError('not-found', `No result "${call}" is kept. Make the call again.`);
    },
  });

  const cutting = tools.map(
    (tool): ServedTool => ({
      ...tool,
      async run(args, job) {
        const output = await tool.run(args, job);
        return { ...output, text: cut(output.text) };
      },
    }),
  );
  return [...cutting, readMore];
}
