import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { extract, type Header } from 'tar-stream';
import { TaskwrightError } from '#shared/errors.ts';
import { isExecutable } from '../disk.ts';
import type { Found, Source } from './source.ts';

interface TarEntry extends AsyncIterable<Uint8Array> {
  header: Header;
  resume(): unknown;
}

export function tarSource(file: string, { gzipped }: { gzipped: boolean }): Source {
  const entries = (): AsyncIterable<TarEntry> => {
    const reader = extract();
    const stages = [createReadStream(file), ...(gzipped ? [createGunzip()] : []), reader];
    // A failure at any stage destroys the reader, and so reaches whoever is iterating.
    pipeline(stages as NodeJS.ReadWriteStream[], () => {});
    return reader as AsyncIterable<TarEntry>;
  };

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
    throw new TaskwrightError(
      'bad-input',
      `"${header.name}" is stored as a sparse or unknown kind of entry. Unpack the archive, and capture the folder.`,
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
