import type { Actor } from '#shared/actor.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Note, NoteContent, Notes } from '#shared/profile.ts';
import type { State, StatePin, StateRef } from '#shared/state.ts';
import { byCodeUnit } from '../support/paths.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { lineageOf } from './lineage.ts';
import { fileOf, formatNote, newId, readNotes } from './note-files.ts';

/** A state's notes and ideas, as seen from one of its versions. */
export class Notebook {
  readonly #workspace: Workspace;
  readonly #state: State;
  readonly #lineage: State[];

  constructor(workspace: Workspace, ref: StateRef | StatePin) {
    this.#workspace = workspace;
    this.#state = workspace.states.get(ref);
    this.#lineage = lineageOf(workspace.states, this.#state);
  }

  list(): Notes {
    const read = this.#lineage.map(({ name }) => readNotes(this.#workspace.root, name));
    const filed = read.flatMap(({ notes }) => notes).sort((a, b) => byCodeUnit(a.at, b.at));
    const cited = filed.flatMap(({ items }) => items);
    const gone = new Set(this.#lacking(this.#state, cited));
    return {
      notes: filed.map((note) => ({ ...note, gone: note.items.filter((path) => gone.has(path)) })),
      problems: read.flatMap(({ problems }) => problems),
    };
  }

  async add(given: readonly NoteContent[], { kind, name }: Actor): Promise<Note[]> {
    const contents = given.map(tidy);
    const cited = contents.flatMap(({ items }) => items);
    this.#expectItems(this.#state, cited);
    const ids: string[] = [];
    await this.#workspace.journal.commit(() => {
      const known = new Map(this.list().notes.map((note) => [gistOf(note), note.id]));
      const now = Date.now();
      return contents.flatMap((content, index) => {
        const same = known.get(gistOf(content));
        const id = same ?? newId(content.text);
        ids.push(id);
        if (same) return [];
        known.set(gistOf(content), id);
        // A millisecond apart, so that they keep their order.
        const note = { ...content, by: { kind, name }, at: new Date(now + index).toISOString() };
        return [{ path: fileOf({ state: this.#state.name, id }), content: formatNote(note), replaces: null }];
      });
    });
    return ids.map(this.#finder());
  }

  async edit(id: string, replaces: string, given: NoteContent, actor: Actor): Promise<Note> {
    const content = tidy(given);
    await this.#workspace.journal.commit(() => {
      const note = this.#finder()(id);
      // An item that is gone may stay cited: older versions still have it.
      const added = content.items.filter((path) => !note.items.includes(path));
      this.#expectItems(this.#lineage.find(({ name }) => name === note.state) ?? this.#state, added);
      const edited = { ...content, by: note.by, at: note.at, editedBy: actor.name };
      return [{ path: fileOf(note), content: formatNote(edited), replaces }];
    });
    return this.#finder()(id);
  }

  remove(ids: readonly string[], actor: Actor): Promise<void> {
    return this.#workspace.journal.commit(() =>
      [...new Set(ids)].map(this.#finder()).map((note) => {
        if (actor.kind === 'agent' && (note.by.kind === 'person' || note.editedBy !== undefined)) {
          throw new TaskwrightError(
            'forbidden',
            `A person wrote or edited "${note.id}", so only a person may remove it. Nothing was removed.`,
          );
        }
        return { path: fileOf(note), content: null };
      }),
    );
  }

  #finder(): (id: string) => Note {
    const { notes } = this.list();
    return (id) => {
      const note = notes.find((each) => each.id === id);
      if (note) return note;
      throw new TaskwrightError(
        'not-found',
        `The state "${this.#state.name}" has no note "${id}". It may have been removed: look at the notes again.`,
      );
    };
  }

  #lacking(state: State, paths: readonly string[]): string[] {
    if (paths.length === 0) return [];
    const parts = Object.values(this.#workspace.states.snapshot(state).parts);
    return [...new Set(paths)].filter((path) => !parts.some((part) => part.has(path)));
  }

  #expectItems(state: State, paths: readonly string[]): void {
    const lacking = this.#lacking(state, paths).map((path) => `"${path}"`);
    if (lacking.length === 0) return;
    throw new TaskwrightError(
      'bad-input',
      `${state.name}@${state.version} has no ${lacking.join(', ')}. Nothing was saved: cite items by their whole path from the state's root.`,
    );
  }
}

const gistOf = ({ kind, text, items }: NoteContent): string => JSON.stringify([kind, text, items]);

/** Paths are often copied from a tool's result, with the root before them or a slash behind. */
function tidy(content: NoteContent): NoteContent {
  const items = content.items.map((path) => path.replace(/^(\{\{root\}\}|\.)?\/|\/$/g, '') || path);
  return { ...content, items: [...new Set(items)] };
}
