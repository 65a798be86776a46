import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { type Benchmark, medians, percentile } from './harness/benchmark.ts';
import { launchBrowser, newPage, openFirstTask, serveStudio } from './harness/studio.ts';
import { workspaceOf } from './harness/workspace.ts';

const FEW = 200;
/** Sixty frames a second is 16.7 ms each, and a dropped frame 33 ms. */
const SMOOTH_MS = 20;

/** Runs in the page. Scrolls down from the middle and back, as a fast wheel does, timing each frame. */
async function scroll(tree: HTMLElement): Promise<number[]> {
  if (tree.scrollHeight <= tree.clientHeight) throw new Error('The tree has nothing to scroll.');
  tree.scrollTop = (tree.scrollHeight - tree.clientHeight) / 2;
  const frames: number[] = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 240; frame++) {
    tree.scrollTop += frame % 40 < 20 ? 80 : -80;
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}

async function slowFrame(browser: Browser, url: string): Promise<number> {
  await using page = await newPage(browser);
  await page.goto(url);
  await openFirstTask(page);
  await page.getByRole('treeitem').first().waitFor();
  return percentile(await page.getByRole('tree').evaluate(scroll), 0.95);
}

/** Frame times while the state tree scrolls in Chromium. */
export const tree: Benchmark = async ({ folder, scaled }) => {
  const count = Math.max(FEW, scaled(100_000));
  await using large = await serveStudio(await workspaceOf(join(folder, 'large'), count));
  await using small = await serveStudio(await workspaceOf(join(folder, 'small'), FEW));
  await using browser = await launchBrowser();

  const { many, few } = await medians(async () => ({
    many: await slowFrame(browser, large.url),
    few: await slowFrame(browser, small.url),
  }));
  return [
    {
      name: `scrolling ${count.toLocaleString('en')} entries, 95th percentile frame`,
      unit: 'ms',
      value: many,
      baseline: { name: `${FEW} entries`, value: few },
      target: { atMost: SMOOTH_MS },
    },
  ];
};
