import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { TaskwrightError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { explain } from './system-errors.ts';

const MAX_TYPED_BYTES = 64_000_000;

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** Undefined for binary content. `windows-1252` is a guess: any text that is not Unicode gets it. */
export function detectEncoding(bytes: Buffer): Encoding | undefined {
  const wide = utf16Order(bytes);
  if (wide) return decode(bytes, wide).includes('\0') ? undefined : wide;
  if (bytes.includes(0)) return undefined;
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

function utf16Order(bytes: Buffer): Encoding | undefined {
  if (bytes.length < 2 || bytes.length % 2 === 1) return undefined;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no byte order mark, it shows as printable ASCII in every other byte.
  const start = bytes.subarray(0, 512);
  if (!start.includes(0)) return undefined;
  return (['utf-16le', 'utf-16be'] as const).find(
    (order) => decode(start, order).replace(/[^ -~\t\r\n]/g, '').length > start.length * 0.4,
  );
}

/** Drops a byte order mark. */
export const decode = (bytes: Buffer, encoding: Encoding): string => new TextDecoder(encoding).decode(bytes);

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** To show or compare: in whatever encoding, and with plain line ends. Undefined for binary content. */
export function plainText(bytes: Buffer): string | undefined {
  const encoding = detectEncoding(bytes);
  return encoding && withPlainLineEnds(decode(bytes, encoding));
}

/** A file that a person typed, however their editor saved it, with "\n" at the end of each line. */
export function decodeTyped(bytes: Buffer, name: string): string {
  const encoding = detectEncoding(bytes);
  if (encoding && encoding !== 'windows-1252') return withPlainLineEnds(decode(bytes, encoding));
  const cause = encoding ? `line ${firstBadLine(bytes)} is not UTF-8` : 'it is not text in UTF-8 or UTF-16';
  throw new TaskwrightError(
    'bad-input',
    `${name} cannot be read: ${cause}. Save it as plain text, in UTF-8.`,
  );
}

function firstBadLine(bytes: Buffer): number {
  const lines = bytes.toString('latin1').split('\n');
  return lines.findIndex((line) => !isUtf8(Buffer.from(line, 'latin1'))) + 1;
}

export function readTyped(path: string): string {
  try {
    if (statSync(path).size > MAX_TYPED_BYTES) {
      throw new TaskwrightError('bad-input', `${path} is over the limit of ${formatBytes(MAX_TYPED_BYTES)}.`);
    }
    return decodeTyped(readFileSync(path), path);
  } catch (error) {
    throw explain(error, path);
  }
}
