import { EventEmitter, on } from 'node:events';

/** Broadcasts values to whoever is listening. */
export class Channel<T> {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  send(value: T): void {
    this.#emitter.emit('value', value);
  }

  /** Every value from the moment of this call, until the signal aborts. */
  listen(signal?: AbortSignal): AsyncGenerator<T> {
    const values = on(this.#emitter, 'value', { signal });
    return (async function* () {
      try {
        for await (const [value] of values) yield value;
      } catch (error) {
        if (!signal?.aborted) throw error;
      }
    })();
  }
}
