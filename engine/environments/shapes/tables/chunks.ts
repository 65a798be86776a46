import type { Chunk, Table } from '#shared/database.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';

const MEAN_ROWS = 4096;
const MOST_CHARACTERS = 2_000_000;
const HASHED_CHARACTERS = 48;

/**
 * Stores lines in chunks. The lines themselves decide where one ends, so an edit changes only its own chunk,
 * which keeps diffs quick and new versions small.
 */
export class ChunkWriter {
  readonly #objects: ObjectStore;
  readonly #chunks: Chunk[] = [];
  #lines: string[] = [];
  #characters = 0;

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  add(line: string): void {
    this.#lines.push(line);
    this.#characters += line.length + 1;
    if (this.#characters >= MOST_CHARACTERS || endsChunk(line, this.#lines.at(-2))) this.#flush();
  }

  finish(): Chunk[] {
    this.#flush();
    return this.#chunks;
  }

  #flush(): void {
    if (this.#lines.length === 0) return;
    const stored = this.#objects.put(Buffer.from(`${this.#lines.join('\n')}\n`));
    this.#chunks.push({ ...stored, rows: this.#lines.length });
    this.#lines = [];
    this.#characters = 0;
  }
}

/** Many lines that start alike must not each be a chunk. */
function endsChunk(line: string, previous: string | undefined): boolean {
  let hash = 0x811c9dc5;
  for (let at = Math.min(line.length, HASHED_CHARACTERS); at-- > 0; ) {
    hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
  }
  if ((hash >>> 12) % MEAN_ROWS !== 0) return false;
  return previous !== undefined && !previous.startsWith(line.slice(0, HASHED_CHARACTERS));
}

export const linesIn = ({ hash }: Chunk, objects: ObjectStore): string[] =>
  objects.read(hash).toString().slice(0, -1).split('\n');

/** Holds one chunk at a time. */
export function* linesOf({ chunks }: Pick<Table, 'chunks'>, objects: ObjectStore): Generator<string> {
  for (const chunk of chunks) yield* linesIn(chunk, objects);
}
