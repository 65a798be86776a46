import type { FileChange, InlineFileChange } from '#shared/diff.ts';
import type { FileTree } from '../../../environments/shapes/files/file-tree.ts';

/** What valid examples do differently from the solution. A mutant that does no more than that is not wrong. */
export class Allowance {
  /** Whether a valid example leaves a file, or a folder, that the solution does not. */
  readonly extra = { file: false, folder: false };
  readonly #effects = new Set<string>();
  readonly #outputs: ReadonlyMap<string, unknown>;

  constructor(solved: FileTree, valid: readonly FileTree[], outputs: ReadonlyMap<string, unknown>) {
    this.#outputs = outputs;
    for (const change of valid.flatMap((tree) => solved.diff(tree))) {
      for (const effect of this.#effectsOf(change, 'after' in change ? change.after.hash : undefined)) {
        this.#effects.add(effect);
      }
      if (change.type === 'file-added') this.extra.file = true;
      if (change.type === 'folder-added') this.extra.folder = true;
    }
  }

  /** `hash` is that of the content which the change writes. */
  covers(change: InlineFileChange, hash: string | undefined): boolean {
    return this.#effectsOf(change, hash).every((effect) => this.#effects.has(effect));
  }

  #effectsOf(change: FileChange | InlineFileChange, hash: string | undefined): string[] {
    const { type, path } = change;
    if (type === 'file-removed' || type === 'folder-removed') return [`gone ${path}`];
    if (type === 'folder-added') return [`folder ${path}`];
    // One other text for an output does not make every text right.
    const holds = `${this.#outputs.has(path) ? hash : 'file'} ${path}`;
    return type === 'file-moved' ? [`gone ${change.from}`, holds] : [holds];
  }
}
