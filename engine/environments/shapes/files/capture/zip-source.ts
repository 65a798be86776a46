import { text } from 'node:stream/consumers';
import { type Entry, openPromise, type ZipFile } from 'yauzl';
import { TaskwrightError } from '#shared/errors.ts';
import { contentOf, isLink, nameOf } from '../../../../support/zip.ts';
import { isExecutable } from '../disk.ts';
import { checkCount } from './listing.ts';
import type { Found, Source } from './source.ts';

const MAX_LINK_BYTES = 4096;

export function zipSource(file: string): Source {
  async function* entries(): AsyncGenerator<[path: string, Entry, ZipFile]> {
    const zip = await openPromise(file, { decodeStrings: false });
    for await (const entry of zip.eachEntry()) {
      checkCount(zip.entryCount);
      yield [nameOf(entry), entry, zip];
    }
  }

  return {
    async *list() {
      for await (const [path, entry, zip] of entries()) yield await describe(path, entry, zip);
    },

    async *store(files, objects) {
      for await (const [path, entry, zip] of entries()) {
        if (files.has(path)) yield [path, await objects.putStream(contentOf(entry, zip))];
      }
    },
  };
}

async function describe(path: string, entry: Entry, zip: ZipFile): Promise<Found> {
  const common = { path, modified: entry.getLastModDate().getTime() * 1000 };
  const mode = entry.externalFileAttributes >>> 16;
  if (path.endsWith('/')) return { ...common, kind: 'folder' };
  if (!entry.canDecodeFileData()) {
    const cause = entry.isEncrypted() ? 'needs a password' : 'uses an unusual kind of compression';
    throw new TaskwrightError('bad-input', `"${path}" ${cause}. Unpack the archive, and capture the folder.`);
  }
  if (isLink(entry) && entry.uncompressedSize <= MAX_LINK_BYTES) {
    return { ...common, kind: 'link', target: await text(contentOf(entry, zip)) };
  }
  return { ...common, kind: 'file', size: entry.uncompressedSize, executable: isExecutable(mode) };
}
