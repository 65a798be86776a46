import type { LibraryRow } from './library.ts';
import { isSamePerson } from './people.ts';

export interface Queue {
  /** Valid and unapproved, for a reviewer to decide on. */
  ready: LibraryRow[];
  /** For their authors to change. One that a reviewer broke is a draft. */
  returned: LibraryRow[];
  /** They were valid where they came from, and are not proven here. */
  imported: LibraryRow[];
}

export function queueOf(rows: readonly LibraryRow[]): Queue {
  return {
    ready: rows.filter(
      ({ status, changesRequestedBy }) => status === 'valid' && changesRequestedBy.length === 0,
    ),
    returned: rows.filter(({ changesRequestedBy }) => changesRequestedBy.length > 0),
    imported: rows.filter(({ status, stale }) => status === 'draft' && stale.includes('imported')),
  };
}

/** The tasks that this person has decided on, as they are now. */
export const reviewedBy = (rows: readonly LibraryRow[], reviewer: string): LibraryRow[] =>
  rows.filter(({ approvedBy, changesRequestedBy }) =>
    [...approvedBy, ...changesRequestedBy].some((name) => isSamePerson(name, reviewer)),
  );
