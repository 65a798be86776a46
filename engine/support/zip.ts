import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { type Entry, getFileNameLowLevel, type ZipFile } from 'yauzl';

const UTF8_FLAG = 0x800;
const TYPE_BITS = 0o170000;
const LINK = 0o120000;

/** macOS and Linux write UTF-8 names without always saying so. */
export function nameOf({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: Entry): string {
  return getFileNameLowLevel(
    isUtf8(fileNameRaw) ? flags | UTF8_FLAG : flags,
    fileNameRaw,
    extraFields,
    false,
  );
}

export const isLink = (entry: Entry): boolean => ((entry.externalFileAttributes >>> 16) & TYPE_BITS) === LINK;

/** yauzl checks an entry's size, but not its checksum. */
export async function* contentOf(entry: Entry, zip: ZipFile): AsyncGenerator<Buffer> {
  let checksum = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error(`"${nameOf(entry)}" does not match its checksum`);
}
