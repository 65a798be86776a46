import { extname } from 'node:path';
import type { Content } from '#shared/browse.ts';
import { formatBytes } from '#shared/format.ts';
import { decode, detectEncoding } from '../../../support/text.ts';
import type { ObjectStore, Stored } from '../../../workspace/objects.ts';

const MAX_TEXT_BYTES = 2_000_000;
const MAX_MEDIA_BYTES = 40_000_000;

const MEDIA_TYPES: Record<string, string> = {
  '.avif': 'image/avif',
  '.bmp': 'image/bmp',
  '.gif': 'image/gif',
  '.ico': 'image/x-icon',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.webp': 'image/webp',
};

/** A file as a viewer can show it. */
export function readContent(path: string, file: Stored, objects: ObjectStore): Content {
  const { hash, size } = file;
  const mediaType = MEDIA_TYPES[extname(path).toLowerCase()];
  if (!mediaType || size === 0) {
    return readText(file, objects) ?? { kind: 'opaque', size, reason: 'This is a binary file.' };
  }
  return size > MAX_MEDIA_BYTES
    ? {
        kind: 'opaque',
        size,
        reason: `This file is too large to show: over ${formatBytes(MAX_MEDIA_BYTES)}.`,
      }
    : { kind: 'media', size, mediaType, base64: objects.read(hash).toString('base64') };
}

/** Undefined if the file is binary. */
export function readText(
  { hash, size }: Stored,
  objects: ObjectStore,
  mostBytes = MAX_TEXT_BYTES,
): (Content & { kind: 'text' }) | undefined {
  const truncated = size > mostBytes;
  const bytes = truncated ? wholeCharacters(objects.readStart(hash, mostBytes)) : objects.read(hash);
  const encoding = detectEncoding(bytes);
  const bom = /^(efbbbf|fffe|feff)/.test(bytes.toString('hex', 0, 3));
  return encoding && { kind: 'text', size, text: decode(bytes, encoding), encoding, bom, truncated };
}

/** A cut in the middle of a character would make UTF-8 look like something else. */
function wholeCharacters(start: Buffer): Buffer {
  if (start.includes(0)) return start;
  return start.subarray(
    0,
    start.findLastIndex((byte) => (byte & 0xc0) !== 0x80),
  );
}
