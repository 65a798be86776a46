import type { Arguments, Tool } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { handlerFile, type StateServer } from '#shared/servers.ts';
import { checkFor } from '../../../validation/arguments.ts';
import type { Host } from '../../environment.ts';
import type { BuiltInServer, Outcome } from '../../server-spec.ts';
import type { App } from '../app.ts';
import { Simulator } from './simulator.ts';

/** A context tree, and the handlers that change it. Python starts with the first call, so a judge never needs it. */
export class Simulation implements AsyncDisposable {
  /** Rises whenever the context tree changes. */
  revision = 0;
  readonly #handlers: Record<string, string>;
  readonly #host: Host;
  #simulator: Simulator | undefined;
  #state = '';
  /** The revision that Python holds. */
  #sent: number | undefined;

  constructor(app: App, host: Host) {
    this.#handlers = app.setup.handlers;
    this.#host = host;
    this.state = app;
  }

  get state(): Pick<App, 'user' | 'clock'> {
    return JSON.parse(this.#state);
  }

  set state({ user, clock }: Pick<App, 'user' | 'clock'>) {
    this.#state = JSON.stringify({ user, clock });
    this.revision++;
  }

  serverFor({ name, version, tools }: StateServer): BuiltInServer {
    const checks = new Map<string, (args: unknown) => string[]>();
    return {
      name: `${name} (simulated)`,
      version,
      tools,
      call: (tool, args, signal) => {
        const { inputSchema = {} }: Partial<Tool> = tools.find((each) => each.name === tool) ?? {};
        const check = checks.get(tool) ?? checkFor(inputSchema);
        checks.set(tool, check);
        return this.run(handlerFile(name, tool), args, signal, check(args).join('; '));
      },
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#simulator?.[Symbol.asyncDispose]();
    [this.#simulator, this.#sent] = [undefined, undefined];
  }

  /** `complaint` is what a tool's schema has against the arguments. */
  async run(handler: string, args: Arguments, signal: AbortSignal, complaint?: string): Promise<Outcome> {
    if (!Object.hasOwn(this.#handlers, handler))
      throw new TaskwrightError('missing', `That tool is not simulated yet: write its handler, ${handler}.`);
    if (this.#simulator?.ended) await this[Symbol.asyncDispose]();
    this.#simulator ??= await Simulator.start(this.#handlers, this.#host, signal);
    const state = this.#sent === this.revision ? undefined : this.#state;
    const reply = await this.#simulator.ask({ handler, arguments: args, complaint, state }, signal);
    this.#sent = this.revision;
    if ('crash' in reply)
      throw new TaskwrightError('broken', `The handler ${handler} crashed.\n${reply.crash}`);
    if (reply.state) [this.#state, this.#sent] = [reply.state, ++this.revision];
    return { failed: reply.failed, text: reply.text, media: [], ...(reply.state && { readOnly: false }) };
  }
}
