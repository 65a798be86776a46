export type Bytes = AsyncIterable<Buffer>;

/** A stream's first bytes, and the whole stream again. So even a pipe can be told by its content. */
export async function peek(bytes: Bytes, length: number): Promise<[start: Buffer, whole: Bytes]> {
  const iterator = bytes[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < length) {
    const { done, value } = await iterator.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* whole(): Bytes {
    try {
      yield start;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [start, whole()];
}
