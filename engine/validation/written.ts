import { diffSnapshots, type Part, partOf } from '../environments/snapshot.ts';
import { nameOf } from '../support/paths.ts';
import type { Demonstration } from '../verifiers/demonstration.ts';
import { withPlainLineEnds } from './state-text.ts';

/** Something that the solution made, moved or edited. */
export interface Written {
  path: string;
  /** Where it was before, if it was there. */
  origin?: string;
  /** The last part of its path, if the solution chose that. */
  newName?: string;
  /** Set if the solution wrote text in it. */
  text?: string;
  before?: string;
}

const MAX_TEXTS = 500;

export function writtenBy({ initial, solved }: Demonstration): Written[] {
  let texts = 0;
  return Object.entries(diffSnapshots(initial, solved.snapshot)).flatMap(([part, changes]) =>
    changes.flatMap((change): Written[] => {
      if (change.type.endsWith('-removed')) return [];
      const { path } = change;
      const edited = 'before' in change && !!change.before;
      const origin = 'from' in change ? change.from : edited ? path : undefined;
      const written = {
        path,
        origin,
        newName: origin && nameOf(origin) === nameOf(path) ? undefined : nameOf(path),
      };
      if (!('after' in change) || (origin && !edited) || texts++ >= MAX_TEXTS) return [written];
      const before = origin && textAt(partOf(initial, part), origin);
      return [{ ...written, text: textAt(partOf(solved.snapshot, part), path), before }];
    }),
  );
}

function textAt(part: Part, path: string): string | undefined {
  const content = part.read(path);
  return content.kind === 'text' ? withPlainLineEnds(content.text) : undefined;
}
