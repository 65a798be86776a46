import { isUtf8 } from 'node:buffer';

/** Undefined if the bytes are not of the encoding. */
export type Decode = (bytes: Buffer) => string | undefined;

/** PostgreSQL's names, where `TextDecoder` has another. */
const LABELS: Record<string, string> = {
  latin7: 'iso-8859-13',
  latin8: 'iso-8859-14',
  latin9: 'iso-8859-15',
  win866: 'ibm866',
  koi8r: 'koi8-r',
  koi8u: 'koi8-u',
  eucjp: 'euc-jp',
  euckr: 'euc-kr',
  uhc: 'euc-kr',
  euccn: 'gbk',
};

export const decodeUtf8: Decode = (bytes) => (isUtf8(bytes) ? bytes.toString() : undefined);

/** For a `client_encoding`, or undefined if it is unknown here. */
export function decoderOf(encoding: string): Decode | undefined {
  const name = encoding.toLowerCase().replace(/[-_]/g, '');
  if (['utf8', 'unicode', 'sqlascii', 'default'].includes(name)) return decodeUtf8;
  // To TextDecoder, this name means Windows-1252.
  if (name === 'latin1' || name === 'iso88591') return (bytes) => bytes.toString('latin1');
  const label = LABELS[name] ?? name.replace(/^win(dows)?/, 'windows-').replace(/^iso8859/, 'iso-8859-');
  const decoder = attempt(() => new TextDecoder(label, { fatal: true }));
  // Unless it streams, Node reads Windows-1252 as Latin-1.
  return decoder && ((bytes) => attempt(() => decoder.decode(bytes, { stream: true })));
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
