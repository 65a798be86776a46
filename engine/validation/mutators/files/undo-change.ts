import type { FileChange } from '#shared/diff.ts';
import type { Mutations, Mutator } from '../mutator.ts';
import { FOLDERS, MOVED } from './places.ts';
import { type FileScene, moved } from './scene.ts';
import { linesOf } from './text.ts';

export const undoChange: Mutator<FileScene> = {
  cause: 'change-undone',
  when: 'one of the changes is not made',
  undone: true,

  mutate: (scene, draw) => draw.across(scene.changes, (change) => undo(scene, change)),
};

const REMOVED = 'removed files';

function* undo(scene: FileScene, change: FileChange): Mutations {
  const { type, path } = change;
  switch (type) {
    case 'file-added':
      yield scene.change(scene.placeOf(path), `${path} is not written.`, { type: 'file-removed', path });
      break;
    case 'file-moved':
      yield scene.put(MOVED, `${change.from} is not moved.`, moved(path, change.from));
      yield* undoEdit(scene, path);
      break;
    case 'file-edited': {
      const output = scene.textAt(path);
      // A change of line ends or of encoding does not show in the text.
      const bytes =
        (output?.before === undefined || output.before === output.text) && scene.read(change.before);
      if (bytes)
        yield scene.change(scene.placeOf(path), `${path} is not edited.`, {
          type,
          path,
          ...scene.content(bytes),
        });
      yield* undoEdit(scene, path);
      break;
    }
    case 'file-removed': {
      const bytes = scene.read(change.before);
      if (bytes)
        yield scene.put(REMOVED, `${path} is not removed.`, {
          type: 'file-added',
          path,
          ...scene.content(bytes),
        });
      break;
    }
    case 'folder-added':
      if (scene.solved.children(path).length > 0) break;
      yield scene.change(FOLDERS, `The folder ${path} is not made.`, { type: 'folder-removed', path });
      break;
    case 'folder-removed':
      yield scene.put(FOLDERS, `The folder ${path} is left behind.`, { type: 'folder-added', path });
  }
}

function* undoEdit(scene: FileScene, path: string): Mutations {
  const output = scene.textAt(path);
  if (output?.before === undefined || output.before === output.text) return;
  yield scene.rewrite(output, output.before, `${path} is not edited.`);
  for (const { at, added, removed } of output.hunks) {
    const said = (rows: string[]): string =>
      linesOf(path, rows)
        .map((line) => line.said.replace(/\s+/g, ''))
        .join();
    if (said(added) === said(removed)) continue;
    const description = `The edit at line ${at + 1} of ${path} is not made.`;
    yield scene.rewrite(output, output.spliced(at, added.length, removed), description);
  }
}
