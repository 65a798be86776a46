import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TaskwrightError } from '#shared/errors.ts';
import { sha256 } from '../support/hash.ts';
import { readStart } from '../support/read-start.ts';
import { rename } from '../support/rename.ts';
import { ifPresent } from '../support/system-errors.ts';
import type { Holds } from './holds.ts';

/** Larger content is streamed. */
const WHOLE_BYTES = 4 * 1024 * 1024;
const CHUNK_BYTES = 1024 * 1024;

export interface Stored {
  hash: string;
  size: number;
}

/**
 * Content in files named by their SHA-256, which no git rule or line-end setting can match or alter.
 * New content goes into a layer over the workspace's store, and is promoted once it is sure to be kept.
 */
export class ObjectStore {
  readonly #folder: string;
  readonly #parent: ObjectStore | undefined;
  readonly #holds: Holds | undefined;

  constructor(folder: string, parent?: ObjectStore, holds?: Holds) {
    this.#holds = holds;
    this.#folder = folder;
    this.#parent = parent;
  }

  layer(folder: string): ObjectStore {
    return new ObjectStore(folder, this);
  }

  inMemory(): ObjectStore {
    return new MemoryLayer(this.#folder, this.#parent);
  }

  /** This layer, over another store. */
  over(parent: ObjectStore): ObjectStore {
    return new ObjectStore(this.#folder, parent);
  }

  put(bytes: Uint8Array): Stored {
    const hash = sha256(bytes);
    const path = this.#prepare(hash);
    try {
      if (fs.statSync(path, { throwIfNoEntry: false })?.size !== bytes.length) fs.writeFileSync(path, bytes);
    } catch (error) {
      // What a full disk cut short would hide a whole copy in the store below.
      fs.rmSync(path, { force: true });
      throw error;
    }
    return { hash, size: bytes.length };
  }

  async putFile(path: string, size: number): Promise<Stored> {
    return size <= WHOLE_BYTES ? this.put(fs.readFileSync(path)) : this.putStream(readChunks(path));
  }

  async putStream(chunks: AsyncIterable<Uint8Array>): Promise<Stored> {
    fs.mkdirSync(this.#folder, { recursive: true });
    const incoming = join(this.#folder, randomUUID());
    const stored = await copyAndHash(chunks, fs.createWriteStream(incoming));
    rename(incoming, this.#prepare(stored.hash));
    return stored;
  }

  /**
   * Moves an object from the layers into the store at the bottom, which also mends a damaged copy. It is held
   * until a write names it, and with it the objects that it `names`.
   */
  promote(hash: string, names?: string[]): void {
    const base = this.#base();
    base.#holds?.add(hash, names);
    const path = this.#locate(hash);
    if (path !== base.#pathOf(hash)) rename(path, base.#prepare(hash));
  }

  /** Moves an object out of the store at the bottom, into this layer. */
  demote(hash: string): void {
    rename(this.#base().#pathOf(hash), this.#prepare(hash));
  }

  sizeOf(hash: string): number {
    return fs.statSync(this.#locate(hash)).size;
  }

  /** Moves objects here from a store on the same disk, which is about to go. */
  take(hashes: Iterable<string>, from: ObjectStore): void {
    for (const hash of hashes) rename(from.#locate(hash), this.#prepare(hash));
  }

  has(hash: string): boolean {
    return fs.existsSync(this.#pathOf(hash)) || (this.#parent?.has(hash) ?? false);
  }

  read(hash: string): Buffer {
    const bytes = fs.readFileSync(this.#locate(hash));
    expectHash(hash, sha256(bytes));
    return bytes;
  }

  /** Throws at the end, unless the object is whole. */
  async *stream(hash: string): AsyncGenerator<Buffer> {
    if (this.sizeOf(hash) <= WHOLE_BYTES) return yield this.read(hash);
    const hasher = createHash('sha256');
    for await (const chunk of readChunks(this.#locate(hash))) {
      hasher.update(chunk);
      yield chunk;
    }
    expectHash(hash, hasher.digest('hex'));
  }

  /** The first bytes only, and so unchecked. */
  readStart(hash: string, length: number): Buffer {
    return readStart(this.#locate(hash), length);
  }

  /** Writes a new file, and checks the content on the way. */
  async copyTo({ hash, size }: Stored, path: string, mode: number): Promise<void> {
    if (size <= WHOLE_BYTES) return fs.writeFileSync(path, this.read(hash), { flag: 'wx', mode });
    const source = readChunks(this.#locate(hash));
    expectHash(hash, (await copyAndHash(source, fs.createWriteStream(path, { flags: 'wx', mode }))).hash);
  }

  /** Throws unless the object is there, and whole. */
  async verify(hash: string): Promise<void> {
    for await (const _ of this.stream(hash));
  }

  /** The hash of every object in the workspace's store. */
  list(): string[] {
    const namesIn = (folder: string): string[] => ifPresent(() => fs.readdirSync(folder)) ?? [];
    return namesIn(this.#folder)
      .flatMap((shard) => namesIn(join(this.#folder, shard)).map((rest) => shard + rest))
      .filter((name) => /^[0-9a-f]{64}$/.test(name));
  }

  #base(): ObjectStore {
    return this.#parent ? this.#parent.#base() : this;
  }

  /** A layer is flat, since making and removing folders is what it would spend its short life on. */
  #pathOf(hash: string): string {
    return this.#parent ? join(this.#folder, hash) : join(this.#folder, hash.slice(0, 2), hash.slice(2));
  }

  #prepare(hash: string): string {
    const path = this.#pathOf(hash);
    if (!fs.existsSync(dirname(path))) fs.mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  #locate(hash: string): string {
    const path = this.#pathOf(hash);
    if (fs.existsSync(path)) return path;
    if (this.#parent) return this.#parent.#locate(hash);
    throw damaged(hash, 'is missing');
  }
}

/** A layer for what is only shown. It writes nothing, so it works on a full or a read-only disk. */
class MemoryLayer extends ObjectStore {
  readonly #held = new Map<string, Buffer>();

  override put(bytes: Uint8Array): Stored {
    const hash = sha256(bytes);
    this.#held.set(hash, Buffer.from(bytes));
    return { hash, size: bytes.length };
  }

  override has(hash: string): boolean {
    return this.#held.has(hash) || super.has(hash);
  }

  override sizeOf(hash: string): number {
    return this.#held.get(hash)?.length ?? super.sizeOf(hash);
  }

  override read(hash: string): Buffer {
    return this.#held.get(hash) ?? super.read(hash);
  }

  override readStart(hash: string, length: number): Buffer {
    return this.#held.get(hash)?.subarray(0, length) ?? super.readStart(hash, length);
  }
}

const readChunks = (path: string): fs.ReadStream => fs.createReadStream(path, { highWaterMark: CHUNK_BYTES });

async function copyAndHash(chunks: AsyncIterable<Uint8Array>, target: fs.WriteStream): Promise<Stored> {
  const hasher = createHash('sha256');
  await pipeline(async function* () {
    for await (const chunk of chunks) {
      hasher.update(chunk);
      yield chunk;
    }
  }, target);
  return { hash: hasher.digest('hex'), size: target.bytesWritten };
}

function expectHash(expected: string, found: string): void {
  if (found !== expected) throw damaged(expected, 'has been altered');
}

function damaged(hash: string, how: string): TaskwrightError {
  return new TaskwrightError(
    'broken',
    `objects/${hash.slice(0, 2)}/${hash.slice(2)} ${how}. Restore it from git, or capture its source again.`,
  );
}
