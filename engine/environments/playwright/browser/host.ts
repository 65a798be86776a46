import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream';
import type { Arguments } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Connection } from '../../../sandboxes/connection.ts';
import { enter } from '../../../support/door.ts';
import type { Scratch, TemporaryFolder } from '../../../workspace/scratch.ts';
import { hostProgram, type Launch } from './program.ts';

const NEVER = new AbortController().signal;

/** The server's process with its browser, and the socket that leads them to one site at a time. */
export class BrowserHost {
  readonly launch: Launch;
  connection!: Connection;
  /** Whether code from a call has run in it, after which no clearing can be trusted. */
  spoilt = false;
  #launched = false;
  #site: string | undefined;
  readonly #folder: TemporaryFolder;
  readonly #clients = new Set<Socket>();
  readonly #front = createServer((client) => {
    if (!this.#site) return void client.destroy();
    this.#clients.add(client.unref());
    pipeline(client, enter(this.#site).unref(), client, () => this.#clients.delete(client));
  }).unref();

  private constructor(launch: Launch, folder: TemporaryFolder) {
    this.launch = launch;
    this.#folder = folder;
  }

  /** Starts the server, and no browser yet. It ends when the engine does. */
  static async start(launch: Launch, scratch: Scratch): Promise<BrowserHost> {
    // Loaded late: most commands never start a server.
    const { Connection } = await import('../../../sandboxes/connection.ts');
    const host = new BrowserHost(launch, scratch.forSockets());
    const { path } = host.#folder;
    const front = process.platform === 'win32' ? `\\\\.\\pipe\\${basename(path)}` : join(path, 'front');
    try {
      await once(host.#front.listen(front), 'listening');
      host.connection = await Connection.open(hostProgram(launch, front, path), scratch);
      host.connection.unref();
      return host;
    } catch (error) {
      await host.close();
      throw error;
    }
  }

  /** Cuts whatever is open to the site before. */
  leadTo(socket: string | undefined): void {
    this.#site = socket;
    for (const client of this.#clients) client.destroy();
  }

  /** Starts the browser, unless it is running. */
  async openBrowser(signal: AbortSignal): Promise<void> {
    await this.ask('launch', {}, signal);
    this.#launched = true;
  }

  /** One of the `REQUESTS` in host.cjs. Its failure is never a solver's. */
  async ask(request: string, args: Arguments, signal: AbortSignal): Promise<unknown> {
    const { failed, text } = await this.connection.call(`taskwright_${request}`, args, signal);
    if (!failed) return JSON.parse(text);
    const what = request === 'launch' ? 'did not start' : 'could not read its page';
    throw new TaskwrightError('broken', `The browser ${what}: ${text.slice(0, 3000)}`);
  }

  /** Forgets a sandbox. Returns whether it is fit for the next. */
  async clear(): Promise<boolean> {
    this.leadTo(undefined);
    if (this.spoilt || this.connection.closed) return false;
    if (!this.#launched) return true;
    try {
      const { failed } = await this.connection.call('browser_close', {}, NEVER);
      await this.ask('clear', {}, NEVER);
      return !failed;
    } catch {
      return false;
    }
  }

  async close(): Promise<void> {
    using _folder = this.#folder;
    this.leadTo(undefined);
    this.#front.close();
    await this.connection?.close();
  }
}
