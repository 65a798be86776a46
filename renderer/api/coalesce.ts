/** Runs `read` one at a time. However many calls come meanwhile, they share one more run. */
export function coalesce(read: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let waiting: Promise<void> | undefined;
  const start = (): Promise<void> => {
    waiting = undefined;
    running = read();
    return running;
  };
  return () => {
    waiting ??= running.then(start, start);
    return waiting;
  };
}
