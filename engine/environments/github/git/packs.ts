import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { StoredRecord } from '#shared/records.ts';
import { rename } from '../../../support/rename.ts';
import type { ObjectStore, Stored } from '../../../workspace/objects.ts';
import type { Scratch } from '../../../workspace/scratch.ts';
import type { Records } from '../../shapes/records/store.ts';
import { type GitDatabase, makeBare } from './database.ts';
import { type GitObject, parseCommit, parseTag, parseTree } from './formats.ts';
import { runGit } from './program.ts';
import type { Found } from './reader.ts';

const TYPE_NUMBERS = { commit: 1, tree: 2, blob: 3, tag: 4 };

const indexing = new Map<string, Promise<void>>();

export const packsOf = (records: Records): Stored[] =>
  records
    .allChildrenOf(records.root.id)
    .flatMap(({ kind, content }) => (kind === 'pack' && content ? [content] : []));

export const packRecord = (records: Records, content: Stored): StoredRecord => ({
  id: `pack-${content.hash.slice(0, 16)}`,
  kind: 'pack',
  parent: records.root.id,
  fields: {},
  content,
  hidden: true,
});

/** A folder of objects that holds this pack. It is indexed once, for all of this process's sandboxes. */
export async function sharePack(pack: Stored, objects: ObjectStore, scratch: Scratch): Promise<string> {
  const folder = scratch.ownFile(`pack-${pack.hash}`);
  const index = async (): Promise<void> => {
    using staged = scratch.temporary('pack');
    const name = join('objects', 'pack', 'pack-state.pack');
    makeBare(staged.path);
    await objects.copyTo(pack, join(staged.path, name), 0o600);
    await runGit(staged.path, ['index-pack', name], scratch);
    rename(join(staged.path, 'objects'), folder);
  };
  if (!existsSync(folder) && !indexing.has(folder))
    indexing.set(
      folder,
      index().finally(() => indexing.delete(folder)),
    );
  await indexing.get(folder);
  return folder;
}

/** All that `tips` reach. Nothing of how they were packed before is reused, so the same objects give the same bytes. */
export async function packAll(
  git: GitDatabase,
  tips: Iterable<string>,
  signal?: AbortSignal,
): Promise<Buffer> {
  const input = [...new Set(tips)].sort().join('\n');
  const listed = await git.run(['rev-list', '--objects', '--stdin'], { input, signal });
  const args = ['--stdout', '--quiet', '--no-reuse-object', '--threads=1', '--delta-base-offset'];
  return (await git.run(['pack-objects', ...args], { input: listed.output, signal })).output;
}

/** The database's own objects that `tips` reach, if there are any. They are few, so there are no deltas. */
export async function packNew(git: GitDatabase, tips: Iterable<string>): Promise<Buffer | undefined> {
  const own = git.own();
  const reached: Found[] = [];
  const waiting = [...tips];
  for (let sha = waiting.pop(); sha; sha = waiting.pop()) {
    const found = own.delete(sha) && (await git.find(sha));
    if (!found) continue;
    reached.push(found);
    for (const each of linksOf(found)) waiting.push(each);
  }
  if (reached.length === 0) return undefined;
  const header = Buffer.from('PACK\0\0\0\x02\0\0\0\0');
  header.writeUInt32BE(reached.length, 8);
  const body = Buffer.concat([header, ...reached.sort((a, b) => (a.sha < b.sha ? -1 : 1)).flatMap(packed)]);
  return Buffer.concat([body, createHash('sha1').update(body).digest()]);
}

function linksOf({ sha, type, bytes }: Found): string[] {
  if (type === 'blob') return [];
  if (type === 'tree') return parseTree(bytes).map((entry) => entry.sha);
  if (type === 'tag') return [parseTag(sha, bytes).object];
  const { tree, parents } = parseCommit(sha, bytes);
  return [tree, ...parents];
}

/** Its type and four bits of its size, then seven bits to a byte. A top bit says that more follow. */
function packed({ type, bytes }: GitObject): Buffer[] {
  const head = [(TYPE_NUMBERS[type] << 4) | (bytes.length & 0xf)];
  for (let size = bytes.length >>> 4; size > 0; size >>>= 7) head.push(size & 0x7f);
  return [
    Buffer.from(head.map((byte, at) => (at < head.length - 1 ? byte | 0x80 : byte))),
    deflateSync(bytes),
  ];
}
