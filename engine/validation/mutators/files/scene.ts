import { isUtf8 } from 'node:buffer';
import type { FileChange, InlineFileChange } from '#shared/diff.ts';
import { ancestorsOf, nameOf, parentOf } from '#shared/paths.ts';
import { escapeReferences } from '#shared/references.ts';
import { deliberateChanges } from '../../../environments/shapes/files/draft/outcomes.ts';
import type { FileTree } from '../../../environments/shapes/files/file-tree.ts';
import { inlineContent } from '../../../environments/shapes/files/inline.ts';
import { partOf, type Snapshot } from '../../../environments/snapshot.ts';
import { expandReferences, toReferences, type Variables } from '../../../sandboxes/references.ts';
import { groupBy, interleave } from '../../../support/collections.ts';
import type { Draw } from '../../../support/draw.ts';
import { sha256 } from '../../../support/hash.ts';
import { byCodeUnit } from '../../../support/paths.ts';
import type { Demonstration } from '../../../verifiers/demonstration.ts';
import type { Mutation, Mutations } from '../mutator.ts';
import { Allowance } from './allowance.ts';
import { outputPlaces } from './places.ts';
import { OutputText } from './text.ts';
import { findUntouched, isLitter, type StoredFile, type Untouched } from './untouched.ts';

/** A mutant carries its content, so larger files are only emptied, replaced, moved or deleted. */
const MAX_READ_BYTES = 2_000_000;
/** How much of the outputs is searched for the names of inputs. */
const MENTIONS = { outputs: 10, characters: 20_000 };

/** A file that the solution wrote or edited. */
export interface Output extends StoredFile {
  before?: { hash: string; size: number };
}

export interface Move extends StoredFile {
  from: string;
}

/** What the solution did to a tree of files. All text says `{{root}}` where it has the sandbox's own path. */
export class FileScene {
  readonly solved: FileTree;
  readonly changes: FileChange[];
  readonly outputs: Output[];
  readonly moves: Move[];
  readonly untouched: Untouched;
  readonly allowance: Allowance;
  readonly placeOf: (output: string) => string;
  readonly #part: string;
  readonly #variables: Variables;
  readonly #outputs = new Map<string, Output>();
  readonly #texts = new Map<string, OutputText | undefined>();
  #inputsByName: Map<string, StoredFile[]> | undefined;

  constructor(shown: Demonstration, part: string) {
    const treeOf = (snapshot: Snapshot): FileTree => partOf(snapshot, part) as FileTree;
    this.#part = part;
    this.#variables = shown.sandbox.instance.variables;
    this.solved = treeOf(shown.solved.snapshot);
    this.changes = deliberateChanges(treeOf(shown.initial), this.solved).filter(
      ({ path }) => !isLitter(path),
    );

    this.moves = [];
    const changed = new Set<string>();
    for (const change of this.changes) {
      changed.add(change.path);
      if (!('after' in change)) continue;
      const file = { path: change.path, hash: change.after.hash, size: change.after.size };
      const before = 'before' in change ? change.before : undefined;
      if (change.type === 'file-moved') {
        this.moves.push({ ...file, from: change.from });
        changed.add(change.from);
        if (!before || before.hash === file.hash) continue;
      }
      this.#outputs.set(file.path, { ...file, before });
    }
    this.outputs = [...this.#outputs.values()];
    this.placeOf = outputPlaces([...this.#outputs.keys()]);
    this.untouched = findUntouched(this.solved, changed, this.#mentions(shown));
    const valid = shown.examples.flatMap(({ label, end }) =>
      label === 'valid' && end ? [treeOf(end.snapshot)] : [],
    );
    this.allowance = new Allowance(this.solved, valid, this.#outputs);
  }

  /** Inputs, neighbours of what changed and distant files take turns. */
  acrossUntouched(draw: Draw, each: (file: StoredFile) => Mutations): Mutations {
    const { inputs, neighbours, distant } = this.untouched;
    return interleave([inputs, neighbours, distant].map((files) => draw.across(files, each)));
  }

  acrossTexts(draw: Draw, each: (output: OutputText) => Mutations): Mutations {
    return draw.across(this.outputs, ({ path }) => {
      const output = this.textAt(path);
      return output ? each(output) : [];
    });
  }

  /** Files that were moved and not edited. */
  acrossIntact(draw: Draw, each: (move: Move) => Mutations): Mutations {
    return draw.across(
      this.moves.filter(({ path }) => !this.#outputs.has(path)),
      each,
    );
  }

  /** The untouched files in the folder of a path. */
  beside(path: string): StoredFile[] {
    return this.untouched.byFolder.get(parentOf(path)) ?? [];
  }

  /** The inputs that have the name of an output, which was likely made from them. */
  namesakesOf(output: string): StoredFile[] | undefined {
    this.#inputsByName ??= groupBy(this.untouched.inputs, ({ path }) => nameOf(path));
    return this.#inputsByName.get(nameOf(output));
  }

  /** Undefined unless an output is there, and is text. */
  textAt(path: string): OutputText | undefined {
    const output = this.#outputs.get(path);
    if (output && !this.#texts.has(path)) {
      const text = this.readText(output);
      const before = output.before && this.readText(output.before);
      this.#texts.set(path, text === undefined ? undefined : new OutputText(path, text, before));
    }
    return this.#texts.get(path);
  }

  /** Undefined if it is too large. */
  read({ hash, size }: Omit<StoredFile, 'path'>): Buffer | undefined {
    return size > MAX_READ_BYTES ? undefined : this.solved.objects.read(hash);
  }

  readText(file: Omit<StoredFile, 'path'>): string | undefined {
    const bytes = this.read(file);
    return bytes && isUtf8(bytes) && !bytes.includes(0)
      ? toReferences(bytes.toString(), this.#variables)
      : undefined;
  }

  /** Bytes, as a change carries them. */
  content(bytes: Buffer): { text: string } | { base64: string } {
    const content = inlineContent(bytes);
    return 'text' in content ? toReferences(content, this.#variables) : content;
  }

  /** Undefined if the result is the solved state, or is like a valid example. */
  change(place: string, description: string, ...changes: InlineFileChange[]): Mutation | undefined {
    const real = changes
      .map((change) => ({ change, hash: this.#hashOf(change) }))
      .filter(
        ({ change, hash }) => change.type !== 'file-edited' || this.solved.file(change.path).hash !== hash,
      );
    if (real.every(({ change, hash }) => this.allowance.covers(change, hash))) return undefined;
    const sorted = real
      .map(({ change }) => this.#withLiteralPaths(change))
      .sort((a, b) => byCodeUnit(a.path, b.path));
    return { place, description, variation: { diff: { [this.#part]: sorted } } };
  }

  /** Puts something at a path, with the folders that it needs. Undefined if anything is in the way. */
  put(place: string, description: string, change: InlineFileChange): Mutation | undefined {
    const { entries } = this.solved;
    const above = ancestorsOf(change.path).slice(1);
    if (entries.has(change.path) || above.some((path) => entries.get(path)?.kind === 'file'))
      return undefined;
    const folders = above.filter((path) => !entries.has(path));
    return this.change(
      place,
      description,
      ...folders.map((path) => ({ type: 'folder-added' as const, path })),
      change,
    );
  }

  rewrite(output: OutputText, text: string, description: string): Mutation | undefined {
    const { path } = output;
    const mutation = this.change(this.placeOf(path), description, edited(path, output.stored(text)));
    return mutation && { ...mutation, rewrite: { place: path, text } };
  }

  #withLiteralPaths(change: InlineFileChange): InlineFileChange {
    const paths = { path: change.path, ...('from' in change && { from: change.from }) };
    return { ...change, ...escapeReferences(paths, Object.keys(this.#variables)) };
  }

  #hashOf(change: InlineFileChange): string | undefined {
    if ('base64' in change && change.base64 !== undefined)
      return sha256(Buffer.from(change.base64, 'base64'));
    if ('text' in change && change.text !== undefined)
      return sha256(expandReferences(change.text, this.#variables));
    return undefined;
  }

  /** An input is named by the instruction, by a call that read it, or by an output. */
  #mentions({ instruction, solved }: Demonstration): string {
    const reads = solved.transcript.calls.filter(({ readOnly }) => readOnly);
    return [
      instruction,
      ...reads.map((call) => JSON.stringify(call.arguments)),
      ...this.outputs.map(({ path }) => nameOf(path)),
      ...this.outputs
        .slice(0, MENTIONS.outputs)
        .map(({ path }) => this.textAt(path)?.text.slice(0, MENTIONS.characters)),
    ].join('\n');
  }
}

export const edited = (path: string, text: string): InlineFileChange => ({ type: 'file-edited', path, text });
export const moved = (from: string, path: string): InlineFileChange => ({ type: 'file-moved', from, path });
