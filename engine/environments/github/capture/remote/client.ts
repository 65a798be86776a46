import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import type { Job } from '../../../../support/job.ts';
import { ifJson } from '../../../../support/json.ts';
import { retryAfterMs } from '../../../../support/retry-after.ts';
import { Stopper } from '../../../../support/stopper.ts';
import type { Page } from './fetched.ts';

const TRIES = 4;
const RETRY_MS = 250;
const REPLY_MS = 60_000;
const MOST_REDIRECTS = 3;
/** The primary limit starts again every hour. */
const LONGEST_WAIT_SECONDS = 3660;
/** What GitHub asks for when a secondary limit names no time. It doubles with each try. */
const SECONDARY_SECONDS = 60;

/** What the server said no to. */
export class Rejection extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

/**
 * Reads one server's REST API, a request at a time, as GitHub asks. Octokit's plugins do not serve here: their
 * waits cannot be stopped, and their paging takes the token wherever a Link header points.
 */
export class Client {
  readonly #api: URL;
  readonly #token: string | undefined;
  readonly #job: Job;

  constructor(api: string, token: string | undefined, job: Job) {
    this.#api = new URL(api);
    this.#token = token;
    this.#job = job;
  }

  async get(url: string, redirects = 0): Promise<Page> {
    const { status, headers, text } = await this.#persist(url);
    const location = headers.get('location');
    // A repository that was renamed answers so.
    if (location && status >= 300 && redirects < MOST_REDIRECTS)
      return this.get(this.#own(location, url), redirects + 1);
    if (status >= 300) throw new Rejection(status, this.#said(text));
    const body = ifJson(text, z.unknown());
    if (body === undefined) throw new Rejection(status, 'its reply is not JSON');
    const next = /<([^>]+)>;\s*rel="next"/.exec(headers.get('link') ?? '')?.[1];
    return { body, next: next && this.#own(next, url) };
  }

  async #persist(url: string): Promise<Reply> {
    for (let tried = 1; ; tried++) {
      const reply = await this.#send(url);
      const limit = typeof reply === 'string' ? undefined : secondsToWait(reply, tried);
      if (limit !== undefined) await this.#waitOut(limit, tried);
      else if (typeof reply !== 'string' && (reply.status < 500 || reply.status === 501)) return reply;
      else if (tried < TRIES)
        await sleep(RETRY_MS * 2 ** (tried - 1), undefined, { signal: this.#job.signal });
      else if (typeof reply !== 'string') return reply;
      else throw new TaskwrightError('missing', `The connection to ${this.#api.host} failed: ${reply}.`);
    }
  }

  /** The reply, or why there is none. */
  async #send(url: string): Promise<Reply | string> {
    using stalled = new Stopper(this.#job.signal);
    const watchdog = setTimeout(() => stalled.abort(new Error('it stopped answering')), REPLY_MS);
    try {
      const response = await fetch(url, {
        headers: {
          accept: 'application/vnd.github+json',
          'x-github-api-version': '2022-11-28',
          'user-agent': 'Taskwright',
          ...(this.#token && { authorization: `Bearer ${this.#token}` }),
        },
        redirect: 'manual',
        signal: stalled.signal,
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    } catch (error) {
      this.#job.signal.throwIfAborted();
      return describeError((error instanceof Error && error.cause) || error).message || 'it was refused';
    } finally {
      clearTimeout(watchdog);
    }
  }

  async #waitOut(seconds: number, tried: number): Promise<void> {
    const limit = `The rate limit of ${this.#api.host}`;
    if (seconds > LONGEST_WAIT_SECONDS)
      throw new TaskwrightError('missing', `${limit} will not clear for ${durationOf(seconds)}.`);
    if (tried >= TRIES)
      throw new TaskwrightError('missing', `${limit} did not clear, after ${count(tried - 1, 'wait')}.`);
    const advice = this.#token ? '' : ' A token raises it.';
    for (let done = 0; done < seconds; done++) {
      const message = `${limit} is reached. Waiting ${durationOf(seconds - done)}.${advice}`;
      this.#job.report({ message, done, total: seconds });
      await sleep(1000, undefined, { signal: this.#job.signal });
    }
  }

  /** The token goes with every request, so none may leave its server. */
  #own(target: string, from: string): string {
    const url = URL.parse(target, from);
    if (url?.origin === this.#api.origin) return url.href;
    throw new TaskwrightError(
      'bad-input',
      `${this.#api.host} points to another server, ${url?.origin}, which was not asked. If the repository has moved, give its new URL.`,
    );
  }

  #said(text: string): string {
    const { message = 'no reason is given' } = ifJson(text, z.object({ message: z.string() })) ?? {};
    return (this.#token ? message.replaceAll(this.#token, '***') : message).slice(0, 300).replace(/\.$/, '');
  }
}

/** Undefined unless the reply is a rate limit. */
function secondsToWait({ status, headers, text }: Reply, tried: number): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const afterMs = retryAfterMs(headers);
  if (afterMs !== undefined) return Math.ceil(afterMs / 1000);
  const reset = Number(headers.get('x-ratelimit-reset'));
  // By the server's clock, since this machine's may be wrong.
  const now = (Date.parse(headers.get('date') ?? '') || Date.now()) / 1000;
  if (headers.get('x-ratelimit-remaining') === '0' && reset) return Math.max(0, Math.ceil(reset - now)) + 1;
  return status === 429 || /rate limit/i.test(text) ? SECONDARY_SECONDS * 2 ** (tried - 1) : undefined;
}

function durationOf(seconds: number): string {
  if (seconds < 120) return count(seconds, 'second');
  return seconds < 7200
    ? count(Math.round(seconds / 60), 'minute')
    : count(Math.round(seconds / 3600), 'hour');
}
