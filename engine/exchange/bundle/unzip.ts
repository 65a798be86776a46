import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { badInput, describeError, TaskwrightError } from '#shared/errors.ts';
import { count, formatBytes } from '#shared/format.ts';
import { LIMITS } from '../../environments/limits.ts';
import { type Job, pacer } from '../../support/job.ts';
import { errnoOf } from '../../support/system-errors.ts';
import { contentOf, isLink, nameOf } from '../../support/zip.ts';
import { checkLayout, checkNames, expectInside, MANIFEST, type Manifest, parseManifest } from './manifest.ts';

/** A bundle is not compressed, but someone may have packed it again. */
const MAX_GROWTH = 100;
const HARMLESS_BYTES = 16_000_000;
const MAX_MANIFEST_BYTES = 200_000_000;

const ASK_AGAIN = 'Ask for a new copy.';

/** Writes a bundle's files into an empty folder. Each is where the format allows, and matches its hash. */
export async function unzip(archive: string, folder: string, job: Job): Promise<Manifest> {
  const zip = await openPromise(archive, { decodeStrings: false, autoClose: false }).catch(damaged);
  try {
    const entries = await listEntries(zip, statSync(archive).size).catch(damaged);
    const manifest = await readManifest(zip, entries.get(MANIFEST));
    checkLayout(manifest);
    const files = pairUp(manifest, entries);
    const pace = pacer(job, 'Checking the bundle', files.length);
    for (const [done, { path, sha256, entry }] of files.entries()) {
      const found = await extract(contentOf(entry, zip), join(folder, path), () => pace(done)).catch(
        (error: unknown) => {
          job.signal.throwIfAborted();
          return damaged(error, path);
        },
      );
      if (found !== sha256) throw altered(path);
    }
    return manifest;
  } finally {
    zip.close();
  }
}

async function listEntries(zip: ZipFile, archiveBytes: number): Promise<Map<string, Entry>> {
  if (zip.entryCount > LIMITS.entries) throw bomb(`it holds ${count(zip.entryCount, 'file')}`);
  const entries: [string, Entry][] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    const path = nameOf(entry);
    if (isLink(entry))
      throw badInput(`${JSON.stringify(path)} is a link, and a bundle holds only plain files.`);
    if (path.endsWith('/')) expectInside(path.slice(0, -1));
    else entries.push([path, entry]);
    bytes += entry.uncompressedSize;
  }
  if (bytes > Math.min(LIMITS.bytes, Math.max(HARMLESS_BYTES, archiveBytes * MAX_GROWTH)))
    throw bomb(`its ${formatBytes(archiveBytes)} would unpack to ${formatBytes(bytes)}`);
  checkNames(entries.map(([path]) => path));
  return new Map(entries);
}

async function readManifest(zip: ZipFile, entry: Entry | undefined): Promise<Manifest> {
  if (!entry) throw badInput(`It has no ${MANIFEST}, so it is not a Taskwright bundle.`);
  if (entry.uncompressedSize > MAX_MANIFEST_BYTES)
    throw bomb(`its ${MANIFEST} has ${formatBytes(entry.uncompressedSize)}`);
  return parseManifest(await text(contentOf(entry, zip)).catch((error) => damaged(error, MANIFEST)));
}

/** The archive must hold what the manifest lists, and nothing else. */
function pairUp({ files }: Manifest, entries: Map<string, Entry>) {
  const listed = new Set([MANIFEST, ...files.map(({ path }) => path)]);
  const extra = [...entries.keys()].find((path) => !listed.has(path));
  if (extra)
    throw badInput(`It has been altered: ${JSON.stringify(extra)} is not in its manifest. ${ASK_AGAIN}`);
  return files.map((file) => {
    const entry = entries.get(file.path);
    if (!entry) throw badInput(`It has been altered: ${JSON.stringify(file.path)} is missing. ${ASK_AGAIN}`);
    if (entry.uncompressedSize !== file.size) throw altered(file.path);
    return { ...file, entry };
  });
}

/** Returns the hash of what it wrote. */
async function extract(chunks: AsyncIterable<Buffer>, path: string, pace: () => unknown): Promise<string> {
  mkdirSync(dirname(path), { recursive: true });
  const hasher = createHash('sha256');
  const file = openSync(path, 'wx');
  try {
    for await (const chunk of chunks) {
      hasher.update(chunk);
      appendFileSync(file, chunk);
      await pace();
    }
  } finally {
    closeSync(file);
  }
  return hasher.digest('hex');
}

const bomb = (how: string): Error => badInput(`It looks like an archive bomb: ${how}.`);

const altered = (path: string): Error =>
  badInput(`It has been altered: ${JSON.stringify(path)} does not match its hash. ${ASK_AGAIN}`);

/** Puts the zip reader's complaints into words. A full disk is not the archive's fault. */
function damaged(error: unknown, path?: string): never {
  if (error instanceof TaskwrightError || errnoOf(error)) throw error;
  const cause = describeError(error).message.replace(/\..*/s, '');
  if (path)
    throw badInput(`${JSON.stringify(path)} has been altered or damaged, and cannot be read. ${ASK_AGAIN}`);
  throw badInput(`It is truncated or damaged, or is no zip archive (${cause}). ${ASK_AGAIN}`);
}
