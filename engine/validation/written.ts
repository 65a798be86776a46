import type { DatabaseObject, ObjectChange } from '#shared/database.ts';
import type { RecordChange } from '#shared/records.ts';
import { readText } from '../environments/shapes/files/content.ts';
import { diffSnapshots, type Part, partOf } from '../environments/snapshot.ts';
import { nameOf } from '../support/paths.ts';
import { withPlainLineEnds } from '../support/text.ts';
import type { Demonstration } from '../verifiers/demonstration.ts';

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
  /** In a database, the names that the solution chose for it and for its columns. */
  identifiers?: string[];
}

const MAX_TEXTS = 500;
const NAMED =
  /^(schema|table|(materialized )?view|function|procedure|role|type|index|policy|trigger|(\w+ )?constraint)$/;

export function writtenBy({ initial, solved }: Demonstration): Written[] {
  let texts = 0;
  return Object.entries(diffSnapshots(initial, solved.snapshot)).flatMap(([part, changes]) =>
    changes.flatMap((change): Written[] => {
      if (change.type.endsWith('-removed')) return [];
      if (change.type === 'object-added' || change.type === 'object-edited')
        return [writtenObject(change, partOf(solved.snapshot, part))];
      const { path } = change;
      const edited = 'before' in change && !!change.before;
      const origin = 'from' in change ? change.from : edited ? path : undefined;
      const written = {
        path,
        origin,
        newName: origin && nameOf(origin) === nameOf(path) ? undefined : nameOf(path),
      };
      if (!('after' in change) || (origin && !edited) || texts++ >= MAX_TEXTS) return [written];
      if (change.type === 'record-added' || change.type === 'record-edited' || change.type === 'record-moved')
        return [
          { ...written, ...textsOfRecord(change, partOf(initial, part), partOf(solved.snapshot, part)) },
        ];
      const before = origin && textAt(partOf(initial, part), origin);
      return [{ ...written, text: textAt(partOf(solved.snapshot, part), path), before }];
    }),
  );
}

const heldByPart = new WeakMap<Part, Set<string>>();

/** A record's earlier text may have had another path, as on a new branch. One that a merge brings is not written. */
function textsOfRecord(
  change: Extract<RecordChange, { after: unknown }>,
  initial: Part,
  { objects }: Part,
): Partial<Written> {
  // The last part of a comment's or an issue's path is its words, and no name.
  if (!change.after.content) return 'name' in change.after.fields ? {} : { newName: undefined };
  const held = heldByPart.get(initial) ?? new Set(Array.from(initial.references(), ({ hash }) => hash));
  heldByPart.set(initial, held);
  const [content, former] = [change.after.content, 'before' in change ? change.before.content : undefined];
  if (held.has(content.hash)) return {};
  const [text, before] = [content, former].map((each) => each && readText(each, objects)?.text);
  return { text: text && withPlainLineEnds(text), before: before && withPlainLineEnds(before) };
}

/** Only a new table has a text, which is its rows. */
function writtenObject(change: Extract<ObjectChange, { after: unknown }>, { objects }: Part): Written {
  const { path, after } = change;
  const before = 'before' in change ? change.before : undefined;
  const known = new Set(before && identifiersOf(before));
  const [chunk] = before ? [] : (after.table?.chunks ?? []);
  return {
    path,
    origin: before && path,
    identifiers: identifiersOf(after).filter((name) => !known.has(name)),
    text: chunk && objects.read(chunk.hash).toString(),
  };
}

function identifiersOf({ kind, name, sql, table }: DatabaseObject): string[] {
  // `pg_dump` puts the table's name before that of a constraint, and a function's arguments after its own.
  const own = /constraint$|^(policy|trigger)$/.test(kind)
    ? name.replace(/^\S+ /, '')
    : name.replace(/\(.*/, '');
  const aliases =
    kind === 'view' ? Array.from(sql.matchAll(/ AS "?(\w+)"?,?$/gm), ([, alias = '']) => alias) : [];
  return NAMED.test(kind) ? [own, ...aliases, ...(table?.columns ?? []).map((column) => column.name)] : [];
}

function textAt(part: Part, path: string): string | undefined {
  const content = part.read(path);
  return content.kind === 'text' ? withPlainLineEnds(content.text) : undefined;
}
