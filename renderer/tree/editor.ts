import { ancestorsOf, childOf, isAtOrBelow, nameOf, parentOf } from '#shared/paths.ts';
import type { Edit } from '#shared/sandbox.ts';
import { type Incoming, toEdits } from './incoming.ts';
import { choose, expand, folderOf, itemAt, type Naming, reveal, type Tree } from './store.ts';

export function splitEnding(name: string): { stem: string; ending: string } {
  const dot = name.lastIndexOf('.');
  return dot > 0 ? { stem: name.slice(0, dot), ending: name.slice(dot) } : { stem: name, ending: '' };
}

/** Turns what the expert does in a tree into edits. A method rejects if its edits are refused. */
export class TreeEditor {
  readonly tree: Tree;
  /** Makes the edits, and resolves once the tree shows them. */
  readonly #apply: (edits: Edit[]) => Promise<void>;

  constructor(tree: Tree, apply: (edits: Edit[]) => Promise<void>) {
    this.tree = tree;
    this.#apply = apply;
  }

  /** What is selected, less what a selected folder takes with it. */
  get selection(): string[] {
    const { selected } = this.tree.getState();
    return [...selected].filter((path) => !ancestorsOf(path).some((folder) => selected.has(folder)));
  }

  /** Where new items go: into one selected folder, but beside several. */
  get folder(): string {
    const state = this.tree.getState();
    const item = state.cursor !== null && state.selected.size > 0 && itemAt(state, state.cursor);
    if (!item) return '';
    return state.selected.size > 1 ? parentOf(item.path) : folderOf(item);
  }

  startNaming(what: Naming['what']): void {
    const path = what === 'rename' ? this.selection[0] : this.folder;
    if (path === undefined) return;
    void expand(this.tree, what === 'rename' ? ancestorsOf(path) : [...ancestorsOf(path), path]);
    this.tree.setState({ naming: { what, path }, query: '' });
  }

  cancelNaming(): void {
    this.tree.setState({ naming: null });
  }

  async finishNaming(name: string): Promise<void> {
    const { naming } = this.tree.getState();
    if (!naming || name === '') return this.cancelNaming();
    if (naming.what === 'rename') {
      await this.#carry('move', [{ from: naming.path, to: childOf(parentOf(naming.path), name) }]);
    } else {
      const path = childOf(naming.path, name);
      const kind = naming.what === 'new-file' ? 'file' : 'folder';
      // Unlike a write, a drop never replaces a file.
      await this.#edit(
        [kind === 'file' ? { type: 'drop', path, base64: '' } : { type: 'make-folder', path }],
        () => choose(this.tree, { path, kind }, { created: true }),
      );
    }
    if (this.tree.getState().naming === naming) this.cancelNaming();
  }

  hold(type: 'move' | 'copy'): void {
    this.tree.setState({ clipboard: { type, paths: this.selection } });
  }

  async paste(): Promise<void> {
    const { clipboard } = this.tree.getState();
    if (!clipboard) return;
    // A folder that is pasted onto itself goes beside itself.
    const folder = clipboard.paths.includes(this.folder) ? parentOf(this.folder) : this.folder;
    await this.carryInto(clipboard.type, clipboard.paths, folder);
    if (clipboard.type === 'move') this.tree.setState({ clipboard: null });
  }

  carryInto(type: 'move' | 'copy', paths: readonly string[], folder: string): Promise<void> {
    const taken = new Set(
      this.tree
        .getState()
        .folders.get(folder)
        ?.map(({ name }) => name),
    );
    const nameFor = (path: string): string =>
      type === 'copy' ? takeName(nameOf(path), taken) : nameOf(path);
    return this.#carry(
      type,
      paths.map((from) => ({ from, to: childOf(folder, nameFor(from)) })),
    );
  }

  async add(incoming: readonly Incoming[], folder: string): Promise<void> {
    const tops = incoming.filter(({ path }) => !path.includes('/')).map(({ path }) => childOf(folder, path));
    await this.#edit(await toEdits(incoming, folder), () => reveal(this.tree, tops));
  }

  /** Shows the result, unless the expert has gone on to another row meanwhile. */
  async #edit(edits: Edit[], show: () => void): Promise<void> {
    const { cursor } = this.tree.getState();
    await this.#apply(edits);
    if (this.tree.getState().cursor === cursor) show();
  }

  async #carry(type: 'move' | 'copy', wanted: { from: string; to: string }[]): Promise<void> {
    const routes = wanted.filter(({ from, to }) => from !== to);
    if (routes.length === 0) return;
    const targets = routes.map(({ to }) => to);
    await this.#edit(
      routes.map((route) => ({ type, ...route })),
      () => reveal(this.tree, targets),
    );
    const { opened } = this.tree.getState();
    const moved = type === 'move' && opened && routes.find(({ from }) => isAtOrBelow(from, opened.path));
    if (moved)
      this.tree.setState({
        opened: { path: moved.to + opened.path.slice(moved.from.length), followed: true },
      });
  }
}

/** The name itself if it is free, otherwise "name copy.txt", "name copy 2.txt" and so on. */
function takeName(name: string, taken: Set<string>): string {
  const { stem, ending } = splitEnding(name);
  let free = name;
  for (let copy = 1; taken.has(free); copy++) free = `${stem} copy${copy > 1 ? ` ${copy}` : ''}${ending}`;
  taken.add(free);
  return free;
}
