import { isUtf8 } from 'node:buffer';
import type { Arguments, CallStep } from '#shared/calls.ts';
import { badInput } from '#shared/errors.ts';
import { isAtOrBelow } from '#shared/paths.ts';
import { escapeReferences } from '#shared/references.ts';
import type { Edit } from '#shared/sandbox.ts';
import { staysInside } from '../../support/paths.ts';
import { RecordTree } from '../shapes/records/record-tree.ts';
import type { Snapshot } from '../snapshot.ts';
import { shaOf } from './git/formats.ts';

const REPOSITORY = { owner: '{{owner}}', repo: '{{repo}}' };
const BRANCHES = 'branches/';

/** By path, the way to get each file's bytes once the earlier edits are made. */
type Files = Map<string, () => Buffer>;

interface Place {
  branch: string;
  files: Files;
  path: string;
}

/** Each edit becomes a commit, but for a move, which takes one more for each file that it removes. */
export function planEdits(snapshot: Snapshot, edits: readonly Edit[]): CallStep[] {
  const plan = new Plan(RecordTree.of(snapshot));
  for (const edit of edits) {
    if (edit.type === 'write') plan.write(edit.path, Buffer.from(edit.text));
    else if (edit.type === 'drop') plan.create(edit.path, Buffer.from(edit.base64, 'base64'));
    else if (edit.type === 'move') plan.move(edit.from, edit.to);
    else if (edit.type === 'copy') plan.copy(edit.from, edit.to);
    else throw badInput('Git keeps no empty folder. Write a file, with the folder in its name.');
  }
  return plan.steps;
}

class Plan {
  readonly steps: CallStep[] = [];
  readonly #branches = new Map<string, Files>();

  constructor({ visible, records, objects }: RecordTree) {
    for (const { kind, fields, parent, content } of visible) {
      if (kind === 'branch') this.#branches.set(String(fields.name), new Map());
      if (kind !== 'file' || !parent || !content) continue;
      const files = this.#branches.get(String(records.find(parent)?.fields.name));
      files?.set(String(fields.path), () => objects.read(content.hash));
    }
    // A repository with no commit has no branch, and its first file makes one.
    if (this.#branches.size === 0) this.#branches.set(String(records.root.fields.default_branch), new Map());
  }

  write(at: string, bytes: Buffer): void {
    const place = this.#place(at);
    const { branch, files, path } = place;
    const before = files.get(path)?.();
    if (!before) expectFree(place);
    const [message, content] = [`${before ? 'Update' : 'Create'} ${path}`, asText(bytes, at)];
    // The tool for one file refuses an empty one.
    if (content === '') this.#call('push_files', { branch, files: [{ path, content }], message });
    else
      this.#call('create_or_update_file', {
        branch,
        path,
        content,
        message,
        ...(before && { sha: shaOf({ type: 'blob', bytes: before }) }),
      });
    files.set(path, () => bytes);
  }

  create(at: string, bytes: Buffer): void {
    expectFree(this.#place(at));
    this.write(at, bytes);
  }

  move(from: string, to: string): void {
    const { branch, files } = this.#place(from);
    for (const path of this.#carry('Move', from, to)) {
      this.#call('delete_file', { branch, path, message: `Delete ${path}` });
      files.delete(path);
    }
  }

  copy(from: string, to: string): void {
    const [source, branch] = [from.slice(BRANCHES.length), to.slice(BRANCHES.length)];
    const files = this.#branches.get(source);
    if (!files || !from.startsWith(BRANCHES) || !to.startsWith(BRANCHES)) {
      this.#carry('Copy', from, to);
      return;
    }
    if (this.#branches.has(branch))
      throw badInput(`The branch "${branch}" already exists. Choose another name.`);
    this.#call('create_branch', { branch, from_branch: source });
    this.#branches.set(branch, new Map(files));
  }

  /** Writes a file, or a folder's files, anew. Returns where they came from. */
  #carry(verb: string, from: string, to: string): string[] {
    const [source, target] = [this.#place(from), this.#place(to)];
    const carried = [...source.files].filter(([path]) => isAtOrBelow(source.path, path));
    if (carried.length === 0) throw badInput(`There is no "${from}" in the sandbox.`);
    if (to.startsWith(`${from}/`))
      throw badInput(`"${from}" cannot go inside itself. Choose another folder.`);
    expectFree(target);
    const files = carried.map(([old, read]) => {
      const path = target.path + old.slice(source.path.length);
      target.files.set(path, read);
      return { path, content: asText(read(), old) };
    });
    this.#call('push_files', {
      branch: target.branch,
      files,
      message: `${verb} ${source.path} to ${target.path}`,
    });
    return carried.map(([path]) => path);
  }

  #place(at: string): Place {
    for (const [branch, files] of this.#branches) {
      const code = `${BRANCHES}${branch}/code/`;
      if (at.startsWith(code) && staysInside(at)) return { branch, files, path: at.slice(code.length) };
    }
    const [first] = this.#branches.keys();
    throw badInput(
      `"${at}" is not in a branch's code, as "${BRANCHES}${first}/code/README.md" is. ` +
        'Change anything else by calling its tool.',
    );
  }

  #call(tool: string, args: Arguments): void {
    this.steps.push({
      tool,
      arguments: { ...REPOSITORY, ...escapeReferences(args, Object.keys(REPOSITORY)) },
    });
  }
}

function expectFree({ files, path }: Place): void {
  for (const other of files.keys()) {
    if (isAtOrBelow(path, other)) throw badInput(`"${path}" already exists. Choose another name.`);
    if (isAtOrBelow(other, path))
      throw badInput(`"${other}" is a file, so it cannot hold anything. Choose another name.`);
  }
}

function asText(bytes: Buffer, path: string): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw badInput(
    `"${path}" is not UTF-8 text, which is all that a solver's tools can write. ` +
      'Commit it with git, and capture a new version of the state.',
  );
}
