import type { StoredRecord } from '#shared/records.ts';
import type { RecordTree } from './record-tree.ts';

type ByKind<T> = Readonly<Record<string, T>>;

/** What drafts must know of how a verifier reads one service. The Python in its `assets/` agrees. */
export interface Reading {
  /** The kinds of child that cost a request for each record of a kind, though most records have none. */
  costly: ByKind<readonly string[]>;
  /** For kinds with fields that the reader leaves out, those that it gives. */
  fields?: ByKind<readonly string[]>;
  /** Fields whose lists have an order. */
  sequences?: readonly string[];
  /** What a harness does to every copy of a state, and so cannot be held against a solver. */
  unsteady?: {
    /** Records that it adds or removes. The patterns must mean the same in Python. */
    titles: ByKind<RegExp>;
    /** Of those kinds, the ones that it never adds or edits, so that a solver who does can be told from it. */
    onlyRemoved?: readonly string[];
    /** Fields that it loses. */
    fields: ByKind<readonly string[]>;
    /** What it writes into texts. */
    text: RegExp;
  };
  /** For a harness whose copies lose part of a state. Their root's title starts with `mark`. */
  restored?: { mark: string; recordsOf(end: RecordTree, initial: RecordTree): StoredRecord[] };
  /** Words by which an instruction asks for a field that may be left out, besides its name and its value. */
  cues?: Readonly<Record<string, RegExp>>;
  /** What an instruction may ask for that records do not hold, so that a draft must say it cannot check it. */
  unseen?: readonly { cue: RegExp; what: string }[];
  /** Whether the solution used it up, as a merge does a branch. What is left in it depends on the route taken. */
  isSpent?(record: StoredRecord, initial: RecordTree, solved: RecordTree): boolean;
  /** What the reader needs to find the state, by its key in the side file. */
  address?(tree: RecordTree): Record<string, unknown>;
  /** What the service lists for a record's content, so that it need not be fetched to be compared. */
  stampOf?(record: StoredRecord, tree: RecordTree): string;
  /** How texts point at records by something that differs from copy to copy. */
  mentions?: { pattern: RegExp; isOf(mention: string, record: StoredRecord): boolean };
}
