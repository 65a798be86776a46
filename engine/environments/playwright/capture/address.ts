import { createRequire } from 'node:module';
import type { Browser, BrowserType } from '@playwright/test';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { count, formatBytes, sample } from '#shared/format.ts';
import { onAbort } from '../../../support/on-abort.ts';
import { decoded } from '../../../support/url.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { findChromium } from '../browser/chromium.ts';
import { type Bounds, Crawler } from './crawler.ts';
import { wholeNumber } from './options.ts';
import { recordingOf } from './recording.ts';
import { isPage, isWeb, shortly } from './seen.ts';
import { Tap } from './tap.ts';

const BOUNDS: Bounds = { pages: 100, bytes: 200_000_000 };
const MOST_PAGES = 5000;
/** As the sandbox's browser has them, so that a page asks for the same images, texts and dates there. */
const AS_IN_SANDBOX = { viewport: { width: 1280, height: 720 }, timezoneId: 'UTC', locale: 'en-US' };

/** `https://example.com/docs/#pages=500` */
export async function captureAddress(typed: string, context: CaptureContext): Promise<Capture> {
  const [, address = '', pages] = /^(.*?)(?:#pages=(.*))?$/s.exec(typed) ?? [];
  const url = URL.parse(address);
  if (!isWeb(url))
    throw new TaskwrightError(
      'bad-input',
      "That is not a site's address, such as https://example.com/docs/.",
    );
  const bounds = { ...BOUNDS, pages: wholeNumber('pages', pages, MOST_PAGES) ?? BOUNDS.pages };
  const { origin, username, password } = url;
  const httpCredentials = username
    ? { origin, username: decoded(username), password: decoded(password) }
    : undefined;
  url.username = url.password = '';

  const { browser, confined } = await launch(context);
  let tap: Tap;
  let crawler: Crawler;
  let landed: string | undefined;
  try {
    using _stop = onAbort(context.job.signal, () => browser.close());
    const options = {
      ...AS_IN_SANDBOX,
      httpCredentials,
      serviceWorkers: 'block',
      acceptDownloads: false,
    } as const;
    tap = await Tap.on(browser, bounds.bytes);
    crawler = new Crawler(await browser.newContext(options), tap, bounds, context.job);
    landed = await crawler.crawl(url.href);
  } finally {
    await browser.close();
    context.job.signal.throwIfAborted();
  }

  const reply =
    tap.seen.findLast((each) => each.url === (landed ?? url.href).replace(/#.*/, '')) ??
    tap.seen.find(isPage);
  if (!landed || !reply || !isPage(reply)) {
    const said =
      reply && (reply.status === 200 ? 'it is not a page' : `it answered with status ${reply.status}`);
    const [failure = 'it gave no page'] = tap.failed.values();
    throw new TaskwrightError(
      'bad-input',
      `${shortly(url.href)} cannot be recorded (${said ?? failure}). Check the address. For a site that needs signing in, save a .har from your own browser.`,
    );
  }
  const { snapshot, notes, address: source } = await recordingOf(tap.seen, reply.url, context);
  if (!confined) notes.push("Chromium's own sandbox cannot run here, so the pages were opened without it.");
  return { snapshot, source, notes: [...notes, ...leftOut(crawler, tap, bounds)] };
}

function leftOut({ waiting, avoided }: Crawler, { failed, bytes }: Tap, bounds: Bounds): string[] {
  const bound = bytes >= bounds.bytes ? formatBytes(bounds.bytes) : count(bounds.pages, 'page');
  const more = bytes >= bounds.bytes ? '' : ' To record more, end the address with "#pages=500".';
  const failures = [...failed].map(([url, cause]) => `${shortly(url)} (${cause})`);
  return [
    waiting.length > 0 && `Stopped at ${bound}, with ${count(waiting.length, 'link')} not followed.${more}`,
    avoided.length > 0 &&
      `Did not follow ${count(avoided.length, 'link')} that might sign out or delete: ${sample(avoided.map(shortly))}.`,
    failures.length > 0 && `Left out ${count(failures.length, 'request')} that failed: ${sample(failures)}.`,
  ].filter((note) => note !== false);
}

/** The installed browser, driven by the Playwright that comes with the MCP server. It ends when this process does. */
async function launch({ user }: CaptureContext): Promise<{ browser: Browser; confined: boolean }> {
  const { program } = await findChromium(user?.settings().chromium ?? '');
  const server = createRequire(import.meta.url).resolve('@playwright/mcp/package.json');
  const { chromium }: { chromium: BrowserType } = createRequire(server)('playwright-core');
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const start = async (confined: boolean) => ({
    browser: await chromium.launch({ executablePath: program, chromiumSandbox: confined, ...signals }),
    confined,
  });
  try {
    return await start(process.getuid?.() !== 0).catch(() => start(false));
  } catch (error) {
    throw new TaskwrightError(
      'broken',
      `${program} did not start (${describeError(error).message.split('\n')[0]}).`,
    );
  }
}
