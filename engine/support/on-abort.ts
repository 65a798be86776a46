/** Calls `stop` when the signal is given, until it is disposed of. */
export function onAbort(signal: AbortSignal, stop: () => unknown): Disposable {
  signal.throwIfAborted();
  signal.addEventListener('abort', stop);
  return { [Symbol.dispose]: () => signal.removeEventListener('abort', stop) };
}
