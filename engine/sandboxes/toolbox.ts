import type { Arguments, Tool, ToolResult } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { BuiltInServer, LiveServer, ServerProgram, ServerSpec } from '../environments/server-spec.ts';
import { Stopper } from '../support/stopper.ts';
import type { Scratch } from '../workspace/scratch.ts';
import type { Connection } from './connection.ts';
import type { Write } from './live-writes.ts';
import { qualified, toolNames } from './tool-names.ts';

type Server = Pick<BuiltInServer, 'tools' | 'call'>;

/** `name` is what the tool is called in the sandbox. */
interface Offer {
  spec: ServerSpec;
  server: Server;
  tool: Tool;
  name: string;
}

const marked = ({ readOnly }: LiveServer, server: Server): Server => ({
  tools: server.tools.map((tool) => (readOnly.includes(tool.name) ? { ...tool, readOnly: true } : tool)),
  call: (...call) => server.call(...call),
});

const mediated = (spec: ServerProgram, server: Server): Server => ({
  tools: server.tools,
  call: (...call) => spec.mediate?.(server, ...call) ?? server.call(...call),
});

/** A call that only the real service could answer. */
export class UncoveredCall extends TaskwrightError {
  constructor(tool: string, gap: string) {
    super('missing', `${tool} cannot be run here. ${gap}`);
  }
}

/** Throws for a tool that only the real server has, where one of ours stands in for it. */
export function expectCovered(servers: readonly ServerSpec[], tool: string): void {
  for (const server of servers) {
    const lack = 'lacks' in server && server.lacks?.(tool);
    if (lack) throw new UncoveredCall(tool, lack);
  }
}

/** The tools of all of a sandbox's servers. A server starts when first needed, and again if it has died. */
export class Toolbox {
  /** Aborts as soon as the sandbox is to close, which must not wait for a question or for a server to start. */
  readonly closing = new AbortController();
  readonly #servers: readonly ServerSpec[];
  readonly #scratch: Scratch;
  readonly #connections = new Map<ServerSpec, Connection>();

  constructor(servers: readonly ServerSpec[], scratch: Scratch) {
    this.#servers = servers;
    this.#scratch = scratch;
  }

  async tools(signal?: AbortSignal): Promise<Tool[]> {
    return (await this.toolsByServer(signal)).flat();
  }

  /** In the order of the servers, and under the names that they are called by. See `toolNames`. */
  async toolsByServer(signal?: AbortSignal): Promise<Tool[][]> {
    return (await this.#offered(signal)).map((offers) => offers.map(({ name, tool }) => ({ ...tool, name })));
  }

  async call(
    name: string,
    args: Arguments,
    signal: AbortSignal,
    refusalOf: (write: Write) => Promise<string | undefined>,
  ): Promise<{ result: ToolResult; readOnly: boolean; record?(args: Arguments): Arguments }> {
    const offers = (await this.#offered(signal)).flat();
    const meant = offers.filter(({ spec, tool }) =>
      [tool.name, qualified(spec.name, tool.name)].includes(name),
    );
    const offer = offers.find((each) => each.name === name) ?? (meant.length === 1 ? meant[0] : undefined);
    if (offer) {
      const { spec, server, tool } = offer;
      const mayWrite = 'reach' in spec && !tool.readOnly;
      const refusal = mayWrite && (await refusalOf({ server: spec.name, tool: name, arguments: args }));
      if (refusal) return { result: { failed: true, text: refusal, media: [] }, readOnly: false };
      const { readOnly = tool.readOnly, record, ...result } = await server.call(tool.name, args, signal);
      return { result, readOnly, record };
    }
    expectCovered(this.#servers, name);
    const names = offers.map((each) => each.name).join(', ');
    return {
      result: { failed: true, text: `There is no tool "${name}". The tools are: ${names}.`, media: [] },
      readOnly: false,
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#connections.values()].map((connection) => connection.close()));
    this.#connections.clear();
  }

  async #offered(signal?: AbortSignal): Promise<Offer[][]> {
    using stopper = new Stopper(this.closing.signal, ...(signal ? [signal] : []));
    const connected = [];
    for (const spec of this.#servers)
      connected.push({ spec, server: await this.#serverFor(spec, stopper.signal) });
    const names = toolNames(connected.map(({ spec, server }) => ({ name: spec.name, tools: server.tools })));
    return connected.map(({ spec, server }, at) =>
      server.tools.map((tool, index) => ({ spec, server, tool, name: names[at]?.[index] ?? tool.name })),
    );
  }

  async #serverFor(spec: ServerSpec, signal: AbortSignal): Promise<Server> {
    if ('command' in spec) return mediated(spec, await this.#connectTo(spec, signal));
    if ('reach' in spec) return marked(spec, await this.#connectTo(spec, signal));
    return 'connect' in spec ? spec.connect() : spec;
  }

  async #connectTo(spec: ServerProgram | LiveServer, signal: AbortSignal): Promise<Connection> {
    const known = this.#connections.get(spec);
    if (known?.closed === false) return known;
    await known?.close();
    // Loaded late: most commands never start a server.
    const { Connection } = await import('./connection.ts');
    const address = 'reach' in spec ? await spec.reach(signal) : spec;
    const connection = await Connection.open(address, this.#scratch, signal);
    this.#connections.set(spec, connection);
    return connection;
  }
}
