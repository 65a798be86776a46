import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { extract, type Header } from 'tar-stream';
import { badInput } from '#shared/errors.ts';
import { isExecutable } from '../disk.ts';
import type { Found, Source } from './source.ts';

const BLOCK_BYTES = 512;

interface TarEntry extends AsyncIterable<Uint8Array> {
  /** Where its header starts. */
  offset: number;
  header: Header;
  resume(): unknown;
}

export function tarSource(file: string, { gzipped }: { gzipped: boolean }): Source {
  async function* entries(): AsyncGenerator<TarEntry> {
    const [bytes, reader] = [createReadStream(file), extract()];
    const gunzip = gzipped ? createGunzip() : undefined;
    const stages = gunzip ? [bytes, gunzip, reader] : [bytes, reader];
    // A failure at any stage destroys the reader, and so reaches whoever is iterating.
    pipeline(stages as NodeJS.ReadWriteStream[], () => {});
    let length = 0;
    (gunzip ?? bytes).on('data', (chunk: Buffer | string) => (length += chunk.length));

    let end = 0;
    for await (const entry of reader as AsyncIterable<TarEntry>) {
      end = entry.offset + BLOCK_BYTES + entry.header.size;
      yield entry;
    }
    // The reader takes an archive that is cut between two entries for a whole one.
    if (length < end + BLOCK_BYTES) throw new Error('its end mark is missing');
  }

  return {
    async *list() {
      for await (const entry of entries()) {
        yield describe(entry.header);
        entry.resume();
      }
    },

    async *store(files, objects) {
      for await (const entry of entries()) {
        const { kind, path } = describe(entry.header);
        if (kind === 'file' && files.has(path)) yield [path, await objects.putStream(entry)];
        else entry.resume();
      }
    },
  };
}

function describe(header: Header): Found {
  const pax = (header.pax ?? {}) as Record<string, string>;
  const modified = pax.mtime ? Math.round(Number(pax.mtime) * 1e6) : header.mtime.getTime() * 1000;
  const common = { path: header.name, modified: Number.isFinite(modified) ? modified : 0 };
  if (!header.type || Object.keys(pax).some((key) => key.startsWith('GNU.sparse'))) {
    throw badInput(
      `"${header.name}" is stored as a sparse or unknown kind of entry. Unpack the archive, and capture the folder.`,
    );
  }
  // The reader puts this mark for each byte that it cannot decode, so two names could become one.
  if (header.name.includes('\ufffd')) {
    throw badInput(
      `The name "${header.name}" is not UTF-8. Unpack the archive, rename it, and capture the folder.`,
    );
  }
  switch (header.type) {
    case 'file':
    case 'contiguous-file':
      return { ...common, kind: 'file', size: header.size, executable: isExecutable(header.mode) };
    case 'directory':
      return { ...common, kind: 'folder' };
    case 'symlink':
    case 'link':
      return { ...common, kind: 'link', target: header.linkname ?? '', hard: header.type === 'link' };
    default:
      return { ...common, kind: 'special' };
  }
}
