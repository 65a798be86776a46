import { sha256 } from '../../../support/hash.ts';
import { onAbort } from '../../../support/on-abort.ts';
import type { Scratch, TemporaryFolder } from '../../../workspace/scratch.ts';
import type { Database } from '../../shapes/tables/database.ts';
import type { Catalog } from '../reading/catalog.ts';
import type { Files } from './data-folder.ts';

const KEPT = 8;

/** A stopped cluster that holds a database. Copying it is many times faster than running the database's SQL. */
export interface Image {
  files: Files;
  /** How this server describes that database before anything has been done to it. */
  catalog: Catalog;
}

interface Kept {
  folder: TemporaryFolder;
  image: Promise<Image>;
  users: number;
}

const byScratch = new WeakMap<Scratch, Map<string, Kept>>();

/** Lends the database's image, which `build` makes in the given folder unless a recent one is at hand. */
export async function withImage<T>(
  database: Database,
  { bin, scratch, signal }: { bin: string; scratch: Scratch; signal: AbortSignal },
  build: (folder: string) => Promise<Image>,
  use: (image: Image) => T,
): Promise<T> {
  const images = byScratch.get(scratch) ?? new Map<string, Kept>();
  byScratch.set(scratch, images);
  const key = sha256(database.serialise()) + bin;
  const shared = images.get(key);
  const folder = shared?.folder ?? scratch.temporary('image');
  const kept = shared ?? { folder, image: build(folder.path), users: 0 };
  images.delete(key);
  images.set(key, kept);
  kept.users++;
  try {
    return use(await (shared ? unlessAborted(kept.image, signal) : kept.image));
  } catch (error) {
    if (shared) signal.throwIfAborted();
    if (images.get(key) === kept) images.delete(key);
    // Whoever was building it may only have been stopped.
    if (shared) return await withImage(database, { bin, scratch, signal }, build, use);
    throw error;
  } finally {
    if (--kept.users === 0 && images.get(key) !== kept) folder[Symbol.dispose]();
    for (const [old, { folder, users }] of [...images].slice(0, -KEPT)) {
      if (users === 0 && images.delete(old)) folder[Symbol.dispose]();
    }
  }
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  let watching: Disposable | undefined;
  return new Promise<T>((resolve, reject) => {
    watching = onAbort(signal, () => reject(signal.reason));
    work.then(resolve, reject);
  }).finally(() => watching?.[Symbol.dispose]());
}
