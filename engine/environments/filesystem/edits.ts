import { isUtf8 } from 'node:buffer';
import type { CallStep } from '#shared/calls.ts';
import { badInput } from '#shared/errors.ts';
import { escapeReferences } from '#shared/references.ts';
import type { Edit } from '#shared/sandbox.ts';
import { parentOf, staysInside } from '../../support/paths.ts';
import type { FileTree } from '../shapes/files/file-tree.ts';

const VARIABLES = ['root'];

/** What stands at a path once the earlier edits are made. A file is the way to get its bytes. */
type Planned = 'folder' | (() => Buffer);

export function planEdits(tree: FileTree, edits: readonly Edit[]): CallStep[] {
  const plan = new Plan(tree);
  for (const edit of edits) {
    if (edit.type === 'write') plan.write(edit.path, Buffer.from(edit.text));
    else if (edit.type === 'drop') plan.create(edit.path, Buffer.from(edit.base64, 'base64'));
    else if (edit.type === 'make-folder') plan.makeFolder(edit.path);
    else if (edit.type === 'move') plan.move(edit.from, edit.to);
    else plan.copy(edit.from, edit.to);
  }
  return plan.steps;
}

class Plan {
  readonly steps: CallStep[] = [];
  readonly #paths = new Map<string, Planned>();

  constructor({ entries, objects }: FileTree) {
    for (const [path, entry] of entries) {
      this.#paths.set(path, entry.kind === 'folder' ? 'folder' : () => objects.read(entry.hash));
    }
  }

  write(path: string, bytes: Buffer, origin = path): void {
    if (this.#at(path) === 'folder') throw badInput(`"${path}" is a folder. Choose another name.`);
    if (!isUtf8(bytes) || bytes.includes(0)) {
      throw badInput(
        `"${origin}" is not UTF-8 text, which is all that a solver's tools can write. ` +
          'Move the file instead, or add it to the source and capture a new version of the state.',
      );
    }
    this.makeFolder(parentOf(path));
    this.#call('write_file', { path: inRoot(path), content: escapeReferences(bytes.toString(), VARIABLES) });
    this.#paths.set(path, () => bytes);
  }

  create(path: string, bytes: Buffer): void {
    this.#expectFree(path);
    this.write(path, bytes);
  }

  /** One call for each level, since the server makes no folder whose parent is missing. */
  makeFolder(path: string): void {
    const existing = this.#at(path);
    if (existing === 'folder') return;
    if (existing) throw badInput(`"${path}" is a file, so it cannot hold anything. Choose another name.`);
    this.makeFolder(parentOf(path));
    this.#call('create_directory', { path: inRoot(path) });
    this.#paths.set(path, 'folder');
  }

  move(from: string, to: string): void {
    const moved = this.#carry(from, to);
    this.makeFolder(parentOf(to));
    this.#call('move_file', { source: inRoot(from), destination: inRoot(to) });
    for (const { source, target, planned } of moved) {
      this.#paths.delete(source);
      this.#paths.set(target, planned);
    }
  }

  /** The server has no copy tool, so a solver writes each file anew. */
  copy(from: string, to: string): void {
    for (const { source, target, planned } of this.#carry(from, to)) {
      if (planned === 'folder') this.makeFolder(target);
      else this.write(target, planned(), source);
    }
  }

  #carry(from: string, to: string): { source: string; target: string; planned: Planned }[] {
    const top = from === '' ? undefined : this.#at(from);
    if (!top) throw badInput(`There is no "${from}" in the sandbox.`);
    this.#expectFree(to);
    if (to.startsWith(`${from}/`))
      throw badInput(`"${from}" cannot go inside itself. Choose another folder.`);
    const inside = top === 'folder' ? [...this.#paths].filter(([path]) => path.startsWith(`${from}/`)) : [];
    return [[from, top] as const, ...inside].map(([source, planned]) => ({
      source,
      target: to + source.slice(from.length),
      planned,
    }));
  }

  // The server would replace it without a word.
  #expectFree(path: string): void {
    if (this.#at(path)) throw badInput(`"${path}" already exists. Choose another name.`);
  }

  #at(path: string): Planned | undefined {
    if (path === '') return 'folder';
    if (!staysInside(path)) throw badInput(`"${path}" is not a path inside the sandbox.`);
    return this.#paths.get(path);
  }

  #call(tool: string, args: Record<string, string>): void {
    this.steps.push({ tool, arguments: args });
  }
}

const inRoot = (path: string): string => `{{root}}/${escapeReferences(path, VARIABLES)}`;
