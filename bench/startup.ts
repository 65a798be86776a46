import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { type Benchmark, medians } from './harness/benchmark.ts';
import { launchBrowser, newPage, openFirstTask, type Server, serve, serveStudio } from './harness/studio.ts';
import { workspaceOf } from './harness/workspace.ts';

const EMPTY_SERVER = join(import.meta.dirname, 'harness', 'empty-server.mjs');

/** From starting the engine until the task list has taken a click, in an open browser. */
export const startup: Benchmark = async ({ folder, scaled }) => {
  const workspace = await workspaceOf(folder, scaled(10_000));
  await using browser = await launchBrowser();

  async function untilUsed(
    start: () => Promise<Server>,
    use: (page: Page) => Promise<void>,
  ): Promise<number> {
    await using page = await newPage(browser);
    const began = performance.now();
    await using server = await start();
    await page.goto(server.url, { waitUntil: 'commit' });
    await use(page);
    return performance.now() - began;
  }

  const { studio, empty } = await medians(async () => ({
    studio: await untilUsed(() => serveStudio(workspace), openFirstTask),
    empty: await untilUsed(
      () => serve(EMPTY_SERVER),
      (page) => page.getByRole('button').click(),
    ),
  }));
  return [
    {
      name: 'studio, from start to first click',
      unit: 'ms',
      value: studio,
      baseline: { name: 'Node serving one button', value: empty },
      target: { atMost: 2000 },
    },
  ];
};
