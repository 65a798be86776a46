import type { ObjectStore, Stored } from '../../../../workspace/objects.ts';

/** One entry of a folder or an archive, as its source describes it. */
export type Found = { path: string; modified: number } & (
  | { kind: 'folder' }
  | { kind: 'file'; size: number; executable: boolean }
  /** `target` is from the link's own folder. A hard link's is from the root. */
  | { kind: 'link'; target: string; hard?: boolean }
  | { kind: 'special' }
);

/** A source is listed in full before any of it is stored, so that a bad one is refused quickly. */
export interface Source {
  list(): Iterable<Found> | AsyncIterable<Found>;
  /** Stores the files that were listed under these paths. Of two with one path, the later counts. */
  store(files: ReadonlyMap<string, number>, objects: ObjectStore): AsyncIterable<[path: string, Stored]>;
}
