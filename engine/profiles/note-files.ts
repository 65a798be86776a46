import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { describeError } from '#shared/errors.ts';
import { type Note, type NoteContent, StoredNote } from '#shared/profile.ts';
import type { Problem } from '#shared/state.ts';
import { sha256 } from '../support/hash.ts';
import { explain, ifPresent } from '../support/system-errors.ts';
import { decodeTyped } from '../support/text.ts';
import { readYaml, toYaml } from '../support/yaml.ts';
import { STATES } from '../workspace/layout.ts';

const SUFFIX = '.yaml';

export type FiledNote = Omit<Note, 'gone'>;

const folderOf = (state: string): string => `${STATES}/${state}/notes`;

/** One file for each note, so that two branches that add notes merge. */
export const fileOf = ({ state, id }: Pick<Note, 'state' | 'id'>): string =>
  `${folderOf(state)}/${id}${SUFFIX}`;

export function formatNote({ kind, topic, text, items, by, at, editedBy }: StoredNote): string {
  const seal =
    by.kind === 'agent' && editedBy === undefined ? sealOf({ kind, topic, text, items }) : undefined;
  return toYaml({ kind, topic: topic || undefined, text, items, by, at, editedBy, seal });
}

/** Names what an agent wrote, so that an edit made outside the studio shows. */
const sealOf = ({ kind, topic = '', text, items }: NoteContent): string =>
  `s${sha256(JSON.stringify([kind, topic, text, items])).slice(0, 8)}`;

const NoteFile = StoredNote.extend({ seal: z.string().optional() }).transform(({ seal, ...note }) =>
  seal && seal !== sealOf(note) ? { editedBy: '', ...note } : note,
);

/** Its first words, so that a file's name says what it is. */
export function newId(text: string): string {
  const words = text.toLowerCase().match(/[a-z0-9]{1,12}/g) ?? ['note'];
  return [...words.slice(0, 4), randomBytes(3).toString('hex')].join('-');
}

export function readNotes(root: string, state: string): { notes: FiledNote[]; problems: Problem[] } {
  const notes: FiledNote[] = [];
  const problems: Problem[] = [];
  const names = ifPresent(() => readdirSync(join(root, folderOf(state)))) ?? [];
  for (const name of names.filter((each) => each.endsWith(SUFFIX) && !each.startsWith('.')).sort()) {
    const place = { state, id: name.slice(0, -SUFFIX.length) };
    const path = fileOf(place);
    try {
      const bytes = readFileSync(join(root, path));
      notes.push({ ...readYaml(decodeTyped(bytes, path), path, NoteFile), ...place, hash: sha256(bytes) });
    } catch (error) {
      problems.push({ subject: path, message: describeError(explain(error, path)).message });
    }
  }
  return { notes, problems };
}
