import type { Snapshot } from '../environments/snapshot.ts';
import { type Job, pacer } from '../support/job.ts';
import { digestOf, type StoredParts, type StoredVersion } from './state-file.ts';
import type { Workspace } from './workspace.ts';

/** Promotes a snapshot's objects, for a version to name. */
export async function storeSnapshot(
  { scratch, objects }: Workspace,
  snapshot: Snapshot,
  job: Job,
): Promise<Pick<StoredVersion, 'digest' | 'items' | 'bytes' | 'parts'>> {
  using folder = scratch.temporary('parts');
  const staging = objects.layer(folder.path);
  const pace = pacer(job, 'Storing');
  const parts: StoredParts = {};
  for (const [key, part] of Object.entries(snapshot.parts)) {
    for (const { hash } of part.references()) {
      part.objects.promote(hash);
      await pace();
    }
    const { hash } = staging.put(part.serialise());
    staging.promote(
      hash,
      Array.from(part.references(), (reference) => reference.hash),
    );
    parts[key] = { shape: part.shape, object: hash };
  }
  const sizes = Object.values(snapshot.parts).map((part) => part.measure());
  return {
    digest: digestOf(snapshot.env, parts),
    items: sizes.reduce((sum, size) => sum + size.items, 0),
    bytes: sizes.reduce((sum, size) => sum + size.bytes, 0),
    parts,
  };
}
