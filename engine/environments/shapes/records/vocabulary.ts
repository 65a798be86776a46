import type { StoredRecord } from '#shared/records.ts';
import type { Reading } from './reading.ts';

/** What the shape must know of one kind of record, to diff, show, mutate and check it. */
export interface Kind {
  /** What a sentence calls it. */
  noun: string;
  /** The field by which people and verifiers find it. */
  title: string;
  /** Whether no two siblings have the same title, as with files. */
  unique?: boolean;
  /** Whether its place among its ordered siblings says something. */
  ordered?: boolean;
  /** A new one starts with copies of all that a sibling holds, as a branch does. */
  copies?: boolean;
  /** Only the latest few are records, so one that is gone is no change. */
  log?: boolean;
  /** Whether it can go to another parent, if only by being deleted and made again. */
  movable?: boolean;
  /** Fields of free text. */
  prose?: readonly string[];
  /** Whether the service needs a text in one, as it does in a comment. */
  neverEmpty?: boolean;
  /** Fields that a solver may fill as it likes, unless the instruction says how. */
  optional?: readonly string[];
  /** Fields that follow from something else, and so cannot be wrong alone. */
  derived?: readonly string[];
  /** For fields with a few values only. */
  choices?: Readonly<Record<string, readonly unknown[]>>;
  /** The word by which an instruction asks for a field, where that is not its name. */
  asked?: Readonly<Record<string, string>>;
  /** Whether its parent always has just one like it, as a database has one title property. */
  isFixture?(record: StoredRecord): boolean;
  /** Its path from its parent's, which may have folders. By default its title. */
  nameOf?(record: StoredRecord): string;
}

/** The kinds of record that one service has. */
export interface Vocabulary {
  name: string;
  kinds: Readonly<Record<string, Kind>>;
  reading: Reading;
  /** A sentence on what it keeps in hidden records, if that holds texts which cannot be scrubbed. */
  unscrubbable?: string;
}

/** A simulated app's vocabulary is its own, and is among its records. */
export type VocabularyOf = (records: readonly StoredRecord[]) => Vocabulary;

const NAME_LENGTH = 60;

/** A title as one step of a path. */
export function asName(title: unknown, otherwise = 'Untitled'): string {
  const line = String(title ?? '')
    .replace(/\s+/g, ' ')
    .replaceAll('/', '∕')
    .trim();
  const characters = [...line];
  return characters.length > NAME_LENGTH
    ? `${characters.slice(0, NAME_LENGTH).join('')}…`
    : line || otherwise;
}
