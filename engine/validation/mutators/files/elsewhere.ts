import { childOf, nameOf, parentOf } from '#shared/paths.ts';
import type { Draw } from '../../../support/draw.ts';
import type { FileScene } from './scene.ts';

/** Free paths where a file could land by mistake: the nearest first, and last under another name. */
export function elsewhere(scene: FileScene, path: string, draw: Draw): string[] {
  const [folder, name] = [parentOf(path), nameOf(path)];
  const destinations = draw.sample(scene.moves, 3).map((move) => parentOf(move.path));
  const folders = new Set([...destinations, parentOf(folder)]);
  // The new name is no longer than the old, which may be as long as names can be.
  const renamed = childOf(
    folder,
    name.replace(/^./u, (first) => (first === '_' ? '-' : '_')),
  );
  return [...Array.from(folders, (other) => childOf(other, name)), renamed].filter(
    (other) => !scene.solved.entries.has(other),
  );
}
