import type { Item, Match, Matches } from '#shared/browse.ts';
import { type DatabaseObject, rowCountOf } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { childOf, nameOf } from '#shared/paths.ts';
import { type Job, pacer } from '../../../support/job.ts';
import type { Passage } from '../../snapshot.ts';
import { linesIn } from './chunks.ts';
import type { Database } from './database.ts';
import { Outline } from './outline.ts';
import { OUTSIDE } from './paths.ts';

const PASSAGE_CHARACTERS = 500_000;
const EXCERPT_LENGTH = 160;

const sizeOf = ({ sql, table }: DatabaseObject): number =>
  (table?.chunks ?? []).reduce((sum, { size }) => sum + size, sql.length);

const itemOf = (object: DatabaseObject): Item => ({
  path: object.path,
  name: object.name,
  kind: 'file',
  size: sizeOf(object),
  type: object.kind,
  rows: object.table && rowCountOf(object.table),
});

/** What people look for most comes first. */
const FIRST = ['tables', 'views', 'materialized views', 'functions', 'procedures', 'triggers', 'indexes'];

function rankOf({ path, name, kind }: Item): number {
  if (!path.includes('/')) return path === 'public' ? -1 : Number(path === OUTSIDE);
  return kind === 'folder' && FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length;
}

export function childrenOf(database: Database, folder: string): Item[] {
  const { entries } = database;
  const outline = new Outline(database);
  const prefix = folder && `${folder}/`;
  const inside = [...entries.values()].filter(({ path }) => path.startsWith(prefix));
  if (folder && inside.length === 0)
    throw new TaskwrightError('not-found', `The database has no "${folder}".`);
  const items: Item[] = [];
  const folders = new Map<string, Set<string>>();
  for (const object of inside) {
    const [name = '', below] = object.path.slice(prefix.length).split('/');
    const path = childOf(folder, name);
    if (below === undefined) items.push({ ...itemOf(object), rows: outline.rowCountOf(object) });
    else folders.set(path, (folders.get(path) ?? new Set<string>()).add(below));
  }
  for (const [path, { size }] of folders) items.push({ path, name: nameOf(path), kind: 'folder', size });
  return items.sort((a, b) => rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, 'en', { numeric: true }));
}

/** An object's definition, and then its rows. */
export function* passagesOf({ entries, objects }: Database): Generator<Passage> {
  for (const object of entries.values()) {
    const read = (): { text: string; truncated: boolean } => {
      let text = `${object.sql}\n`;
      for (const { hash } of object.table?.chunks ?? []) {
        if (text.length > PASSAGE_CHARACTERS) return { text, truncated: true };
        text += objects.read(hash).toString();
      }
      return { text, truncated: false };
    };
    yield { path: object.path, size: sizeOf(object), read };
  }
}

export async function searchDatabase(
  database: Database,
  query: string,
  limit: number,
  job: Job,
): Promise<Matches> {
  const wanted = query.toLowerCase();
  const holds = (text: string): boolean => text.toLowerCase().includes(wanted);
  const findIn = (lines: string[], skipped = 0): Match['excerpt'] => {
    const at = lines.findIndex(holds);
    const line = lines[at]?.trim().replaceAll('\t', ' ');
    if (line === undefined) return undefined;
    const start = Math.max(0, line.toLowerCase().indexOf(wanted) - EXCERPT_LENGTH / 2);
    return { line: skipped + at + 1, text: line.slice(start, start + EXCERPT_LENGTH) };
  };
  const all = [...database.entries.values()];
  const matches: Match[] = all.filter(({ path }) => holds(path)).map((object) => ({ item: itemOf(object) }));
  const pace = pacer(job, 'Searching');
  for (const object of all.filter(({ path }) => !holds(path))) {
    if (matches.length > limit) break;
    let excerpt: Match['excerpt'];
    let skipped = 0;
    for (const chunk of object.table?.chunks ?? []) {
      excerpt = findIn(linesIn(chunk, database.objects), skipped);
      if (excerpt) break;
      skipped += chunk.rows;
      await pace();
    }
    const inRows = excerpt && { ...excerpt, row: true };
    excerpt = inRows ?? findIn(object.sql.split('\n'));
    if (excerpt) matches.push({ item: itemOf(object), excerpt });
  }
  return { matches: matches.slice(0, limit), truncated: matches.length > limit };
}
