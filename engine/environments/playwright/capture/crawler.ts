import type { BrowserContext, Page } from '@playwright/test';
import { describeError } from '#shared/errors.ts';
import type { Job } from '../../../support/job.ts';
import { decoded } from '../../../support/url.ts';
import { wordsOf } from '../site/tokens.ts';
import type { Tap } from './tap.ts';

const TABS = 4;
const LOAD_MS = 30_000;
/** A page that polls is never quiet. */
const QUIET_MS = 5000;
const SCROLL = 'scrollTo(0, document.documentElement.scrollHeight)';
const LINKS = `[...document.querySelectorAll('a[href], area[href]')].map((link) => String(link.href))`;
/** Following such a link would act, though it is a GET. It is matched against the words of an address. */
const ACTS =
  /(log|sign)(out|off)|\b(log|sign) (out|off)\b|(delete|remove|destroy|unsubscribe)(?!(e?d|e?rs?)\b)/;

export interface Bounds {
  pages: number;
  bytes: number;
}

/** Opens a site's pages, link by link within one origin. It clicks nothing. */
export class Crawler {
  /** Links that were found and not followed. */
  readonly waiting: string[] = [];
  readonly avoided: string[] = [];
  visited = 0;
  readonly #tap: Tap;
  readonly #browser: BrowserContext;
  readonly #bounds: Bounds;
  readonly #job: Job;
  readonly #known = new Set<string>();
  #origin: string | undefined;

  constructor(browser: BrowserContext, tap: Tap, bounds: Bounds, job: Job) {
    this.#browser = browser;
    this.#bounds = bounds;
    this.#job = job;
    this.#tap = tap;
  }

  /** Returns where the first address led, unless it gave no page. */
  async crawl(first: string): Promise<string | undefined> {
    this.#known.add(first);
    const { landed, links } = await this.#open(first);
    if (!landed) return undefined;
    this.#origin = new URL(landed).origin;
    this.#known.add(landed);
    this.#queue(links);
    // In rounds, so that the same pages fall within the bounds every time.
    while (
      this.waiting.length > 0 &&
      this.visited < this.#bounds.pages &&
      this.#tap.bytes < this.#bounds.bytes
    ) {
      const round = this.waiting.splice(0, Math.min(TABS, this.#bounds.pages - this.visited));
      for (const { links } of await Promise.all(round.map((url) => this.#open(url)))) this.#queue(links);
    }
    return landed;
  }

  #queue(links: readonly string[]): void {
    for (const link of links) {
      const url = URL.parse(link);
      if (!url || url.origin !== this.#origin) continue;
      // Only a fragment that looks like a path is a page of its own.
      if (!/^#!?\/./.test(url.hash)) url.hash = '';
      if (this.#known.has(url.href)) continue;
      this.#known.add(url.href);
      const words = wordsOf(decoded(url.pathname + url.search + url.hash));
      (ACTS.test(words) ? this.avoided : this.waiting).push(url.href);
    }
  }

  async #open(url: string): Promise<{ landed?: string; links: string[] }> {
    this.#job.signal.throwIfAborted();
    this.#job.report({ message: 'Recording pages', done: this.visited++ });
    const page = await this.#browser.newPage();
    try {
      await page.goto(url, { timeout: LOAD_MS, waitUntil: 'domcontentloaded' });
      const links = await linksOnceQuiet(page);
      return { landed: page.url(), links };
    } catch (error) {
      // A download also ends here, and has been kept by then.
      const cause = /ERR_\w+|Timeout/.exec(describeError(error).message)?.[0];
      this.#tap.fail(url, cause ?? 'it did not load');
      return { links: [] };
    } finally {
      await page.close();
    }
  }
}

/** Scrolling brings in what a page loads only once it is in view. */
async function linksOnceQuiet(page: Page): Promise<string[]> {
  await page.evaluate(SCROLL).catch(() => {});
  await page.waitForLoadState('networkidle', { timeout: QUIET_MS }).catch(() => {});
  const links = page.frames().map((frame) => frame.evaluate<string[]>(LINKS).catch(() => []));
  return (await Promise.all(links)).flat();
}
