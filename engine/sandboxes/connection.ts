import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { CallToolResultSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import type { Arguments, Tool, ToolResult } from '#shared/calls.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { count, formatBytes } from '#shared/format.ts';
import type { ServerAddress } from '../environments/server-spec.ts';
import { VERSION } from '../support/package.ts';
import { Stopper } from '../support/stopper.ts';
import type { Scratch } from '../workspace/scratch.ts';
import { type Hide, hiding } from './hide-secrets.ts';
import type { Link, Watcher } from './links/link.ts';
import { ProgramLink } from './links/program.ts';
import { toResult } from './tool-result.ts';

/** To start, and for each call. As in MCPMark. */
const SECONDS = 60;
/** From the beginning of one call to that of the next. */
const MAX_BYTES = 64 * 1024 * 1024;
const MAX_NOTIFICATIONS = 50_000;
const MAX_PAGES = 500;
const STDERR_SHOWN = 2000;
const CAUSE_SHOWN = 400;
/** The time limit is our own, since a server may itself answer with the client's code for one. */
const NO_TIMEOUT = 2 ** 31 - 1;

/** Only what is used. The SDK refuses a whole list for one null, or for a property whose schema is `true`. */
const ToolsPage = z.object({
  tools: z.array(
    z.object({
      name: z.string(),
      description: z.string().nullish(),
      inputSchema: z.looseObject({}).nullish(),
      annotations: z.object({ readOnlyHint: z.unknown().optional() }).nullish(),
    }),
  ),
  nextCursor: z.string().nullish(),
});

/** One MCP server, as a child process or at a URL. The only file that knows the MCP client. */
export class Connection {
  tools: Tool[] = [];
  version = '';
  closed = false;
  readonly #name: string;
  readonly #hide: Hide;
  readonly #client = new Client({ name: 'taskwright', version: VERSION });
  /** Aborts with a sentence that says why. */
  readonly #broken = new AbortController();
  #link: Link | undefined;
  #closing: Promise<void> | undefined;
  #since = { bytes: 0, notifications: 0 };

  private constructor({ name, secrets }: ServerAddress) {
    this.#name = name;
    this.#hide = hiding(secrets);
  }

  static async open(address: ServerAddress, scratch: Scratch, signal?: AbortSignal): Promise<Connection> {
    signal?.throwIfAborted();
    const connection = new Connection(address);
    try {
      await connection.#limited(signal, (own) => connection.#connect(address, scratch, own));
      return connection;
    } catch (error) {
      const failure = await connection.#fail('url' in address ? 'did not answer' : 'did not start', error);
      throw signal?.aborted ? signal.reason : failure;
    }
  }

  /** A tool's own failure is a result. Only a server that breaks throws. */
  async call(name: string, args: Arguments, signal: AbortSignal): Promise<ToolResult> {
    try {
      const request = { method: 'tools/call', params: { name, arguments: args } } as const;
      const result = await this.#limited(signal, (own) =>
        this.#client.request(request, CallToolResultSchema, { signal: own, timeout: NO_TIMEOUT }),
      );
      return toResult(result, this.#hide);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof McpError && !this.closed)
        return { failed: true, text: this.#hide(error.message), media: [] };
      throw await this.#fail(`stopped during ${name}`, error);
    }
  }

  /** Lets this process end while the server is idle. The server then ends too, since its input closes. */
  unref(): void {
    this.#link?.unref?.();
  }

  close(): Promise<void> {
    this.closed = true;
    this.#closing ??= (async () => {
      await this.#link?.end(this.#broken.signal.aborted);
      await this.#client.close();
    })();
    return this.#closing;
  }

  async #connect(address: ServerAddress, scratch: Scratch, signal: AbortSignal): Promise<void> {
    const watcher: Watcher = {
      broke: (why) => this.#break(why),
      received: (bytes) => {
        this.#since.bytes += bytes;
        if (this.#since.bytes > MAX_BYTES)
          this.#break(`It sent more than ${formatBytes(MAX_BYTES)} at once.`);
      },
    };
    const noted = async (): Promise<void> => {
      if (++this.#since.notifications > MAX_NOTIFICATIONS) this.#break('It sent notifications without end.');
    };
    this.#client.fallbackNotificationHandler = noted;
    this.#link =
      'url' in address
        ? (await import('./links/remote.ts')).remoteLink(address, watcher)
        : await ProgramLink.start(address, scratch, watcher);
    if (this.closed) await this.#link.end(true);
    await this.#greet(this.#link, signal);
    this.version = this.#hide(this.#client.getServerVersion()?.version ?? '');
    if (this.#client.getServerCapabilities()?.tools) this.tools = this.#hide(await this.#listTools(signal));
  }

  async #greet(link: Link, signal: AbortSignal): Promise<void> {
    this.#link = link;
    try {
      // The client does not heed the signal while a transport starts.
      await this.#request(signal, (options) =>
        Promise.race([this.#client.connect(link.transport, options), once(options.signal, 'abort')]),
      );
      signal.throwIfAborted();
    } catch (refusal) {
      const older = !signal.aborted && link.older?.(refusal);
      if (!older) throw refusal;
      await this.#client.close();
      await this.#greet(older, signal).catch((error: { code?: number }) => {
        throw error.code === 401 || error.code === 403 ? error : refusal;
      });
    }
  }

  async #listTools(signal: AbortSignal): Promise<Tool[]> {
    const tools = new Map<string, Tool>();
    let cursor: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.#request(signal, (options) =>
        this.#client.request({ method: 'tools/list', params: { cursor } }, ToolsPage, options),
      );
      for (const { name, description, inputSchema, annotations } of page.tools)
        tools.set(name, {
          name,
          description: description ?? '',
          inputSchema: { type: 'object', ...inputSchema },
          readOnly: annotations?.readOnlyHint === true,
        });
      // Some servers mark their last page by giving its cursor again.
      if (!page.nextCursor || page.nextCursor === cursor) return [...tools.values()];
      cursor = page.nextCursor;
    }
    throw new Error(`Its list of tools does not end: it has over ${MAX_PAGES} pages.`);
  }

  /** With a signal of its own, because the client never takes its listener off. */
  async #request<T>(
    signal: AbortSignal,
    send: (options: { signal: AbortSignal; timeout: number }) => Promise<T>,
  ): Promise<T> {
    using own = new Stopper(signal);
    return await send({ signal: own.signal, timeout: NO_TIMEOUT });
  }

  /** Stops the work when the time is up, or the server breaks. */
  async #limited<T>(signal: AbortSignal | undefined, work: (own: AbortSignal) => Promise<T>): Promise<T> {
    const given = Number(process.env.TASKWRIGHT_SERVER_TIMEOUT);
    const seconds = given > 0 ? Math.min(given, NO_TIMEOUT / 1000) : SECONDS;
    const late = (): void =>
      this.#break(
        `It did not answer within ${count(seconds, 'second')}. TASKWRIGHT_SERVER_TIMEOUT sets that limit.`,
      );
    const timer = setTimeout(late, seconds * 1000);
    using own = new Stopper(this.#broken.signal, ...(signal ? [signal] : []));
    this.#since = { bytes: 0, notifications: 0 };
    try {
      return await work(own.signal);
    } finally {
      clearTimeout(timer);
    }
  }

  #break(why: string): void {
    if (this.#broken.signal.aborted) return;
    this.closed = true;
    this.#broken.abort(why);
    // Whoever waits for it meets the same promise.
    this.close().catch(() => {});
  }

  /** It has no `cause`, which could hold a secret. */
  async #fail(what: string, error: unknown): Promise<TaskwrightError> {
    const inner = error instanceof Error && error.cause instanceof Error ? ` (${error.cause.message})` : '';
    const status =
      error instanceof Error && 'code' in error && Number(error.code) >= 300 && `HTTP ${error.code}. `;
    this.#break(`${status || ''}${describeError(error).message}${inner}`);
    await this.close();
    const why = this.#hide(String(this.#broken.signal.reason)).slice(0, CAUSE_SHOWN);
    const said = this.#hide(this.#link?.complaints ?? '')
      .trim()
      .slice(-STDERR_SHOWN);
    const words = said && `\nIts last words:\n${said}`;
    return new TaskwrightError('broken', `The MCP server ${this.#name} ${what}. ${why}${words}`);
  }
}
