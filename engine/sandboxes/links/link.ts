import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';

/** The way to one server. */
export interface Link {
  readonly transport: Transport;
  /** The end of what it printed besides its messages. */
  readonly complaints: string;
  /** Resolves when nothing of it is left. A server that is broken gets no time to finish. */
  end(broken: boolean): Promise<void>;
  unref?(): void;
  /** Another way to try, if this refusal of the first request is what an older server gives. */
  older?(refusal: unknown): Link | undefined;
}

/** What a link tells its connection. */
export interface Watcher {
  received(bytes: number): void;
  /** `why` is a sentence. */
  broke(why: string): void;
}
