import { setTimeout } from 'node:timers/promises';
import { Client } from '@notionhq/client';
import { TaskwrightError } from '#shared/errors.ts';
import type { Job } from '../../../support/job.ts';
import type { AccountContext } from '../../environment.ts';
import { explainFailure, replyOf, TOKEN_ADVICE } from './failures.ts';

const LIVE = 'https://api.notion.com';
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Notion allows three requests a second, on average. */
const SPACING_MS = 340;
const TIMEOUT_MS = 60_000;
const BACKOFF_MS = 200;
const MOST_TRIES = { limited: 8, lost: 3 };
/** A conflict, a rate limit and an overload. Notion has not carried out the request, and asks for it again. */
const NOT_NOW = [409, 429, 529];
const LONGEST_WAIT_SECONDS = 300;

export type Json = Record<string, unknown>;

interface Page<T> {
  results: T[];
  next_cursor: string | null;
  request_status?: { type: string };
}

/** The user's own workspace, through the official client and within its rate limit. */
export class Account {
  readonly #host: string;
  readonly #spacingMs: number;
  readonly #job: Job;
  readonly #reader: Client;
  readonly #writer: Client;
  #nextAt = 0;

  constructor(base: URL, token: string, job: Job) {
    this.#host = base.host;
    this.#spacingMs = LOOPBACK.test(base.hostname) ? 0 : SPACING_MS;
    this.#job = job;
    const clientFor = (...stops: AbortSignal[]): Client =>
      new Client({
        auth: token,
        baseUrl: base.href.replace(/(\/v1)?\/?$/, ''),
        notionVersion: '2022-06-28',
        logger: () => {},
        fetch: (url, init) =>
          fetch(url, {
            ...init,
            redirect: 'manual',
            signal: AbortSignal.any([...stops, AbortSignal.timeout(TIMEOUT_MS)]),
          }),
      });
    this.#reader = clientFor(job.signal);
    // A write that is under way is seen through, so that we know whether it happened.
    this.#writer = clientFor();
  }

  static async open({ secret, job }: AccountContext): Promise<Account> {
    const base = URL.parse(process.env.NOTION_BASE_URL || LIVE);
    if (
      !base ||
      base.username ||
      !(base.protocol === 'https:' || (base.protocol === 'http:' && LOOPBACK.test(base.hostname)))
    ) {
      throw new TaskwrightError(
        'bad-input',
        'NOTION_BASE_URL must be an https address, or an http one on this machine, such as "state serve" prints. Unset it to reach Notion itself.',
      );
    }
    const token = (await secret?.('NOTION_TOKEN'))?.trim();
    if (!token) throw new TaskwrightError('missing', `Notion needs a token. ${TOKEN_ADVICE}`);
    // The error for such a header would repeat it.
    if (/[^!-~]/.test(token))
      throw new TaskwrightError(
        'bad-input',
        `The Notion token has a space or another stray character in it. ${TOKEN_ADVICE}`,
      );
    return new Account(base, token, job);
  }

  read<T>(ask: (client: Client) => Promise<T>): Promise<T> {
    return this.#persist(() => ask(this.#reader), MOST_TRIES.lost);
  }

  /** Every page of a list. Notion ends a query at 10,000 results as if that were all, and `onCut` is then called. */
  async list<T>(
    ask: (client: Client, page: { start_cursor?: string }) => Promise<Page<T>>,
    onCut?: () => void,
  ): Promise<T[]> {
    const all: T[] = [];
    let cursor: string | undefined;
    let isCut = false;
    do {
      const { results, next_cursor, request_status } = await this.read((client) =>
        ask(client, { start_cursor: cursor }),
      );
      all.push(...results);
      isCut ||= request_status?.type === 'incomplete';
      cursor = next_cursor ?? undefined;
    } while (cursor);
    if (isCut) onCut?.();
    return all;
  }

  /** Never repeated when its reply is lost, since that could create something twice. */
  write<T>(method: 'post' | 'patch', path: string, body: Json): Promise<T> {
    return this.#persist(() => this.#writer.request({ method, path, body }) as Promise<T>, 1);
  }

  async #persist<T>(send: () => Promise<T>, mostLosses: number): Promise<T> {
    const tries = { limited: 0, lost: 0 };
    for (;;) {
      await this.#turn();
      try {
        return await send();
      } catch (error) {
        this.#job.signal.throwIfAborted();
        const { status = 500, retryAfterSeconds = 2 ** tries.limited } = replyOf(error) ?? {};
        if (
          NOT_NOW.includes(status) &&
          ++tries.limited < MOST_TRIES.limited &&
          retryAfterSeconds <= LONGEST_WAIT_SECONDS
        ) {
          this.#job.report({ message: `Waiting ${retryAfterSeconds} s for Notion's rate limit` });
          this.#holdBack(retryAfterSeconds * 1000);
        } else if (status >= 500 && status !== 501 && ++tries.lost < mostLosses)
          this.#holdBack(BACKOFF_MS * tries.lost ** 2);
        else throw explainFailure(error, this.#host);
      }
    }
  }

  #holdBack(ms: number): void {
    this.#nextAt = Math.max(this.#nextAt, performance.now() + ms);
  }

  async #turn(): Promise<void> {
    const { signal } = this.#job;
    signal.throwIfAborted();
    while (performance.now() < this.#nextAt)
      await setTimeout(this.#nextAt - performance.now(), undefined, { signal });
    this.#holdBack(this.#spacingMs);
  }
}
