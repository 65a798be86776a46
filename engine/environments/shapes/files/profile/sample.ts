import { count, formatBytes } from '#shared/format.ts';
import { nameOf, parentOf } from '#shared/paths.ts';
import { type Job, pacer } from '../../../../support/job.ts';
import { byCodeUnit } from '../../../../support/paths.ts';
import type { ObjectStore } from '../../../../workspace/objects.ts';
import { readText } from '../content.ts';
import type { FileTree } from '../file-tree.ts';
import type { Family } from './families.ts';

const MOST_FILES = 3000;
const MOST_BYTES = 12_000_000;
const BYTES_OF_EACH = 256_000;

export interface File {
  path: string;
  folder: string;
  name: string;
  /** With its dot, in lower case. Empty if it has none. */
  extension: string;
  size: number;
  hash: string;
}

/** A file that was read, and is text. Its lines end in "\n". */
export interface Document extends File {
  text: string;
  /** How it is stored, where that is not plain UTF-8 with "\n". */
  quirks: string[];
  truncated: boolean;
}

export interface Sample {
  documents: Document[];
  binaries: File[];
  limits: string[];
}

export const pathsOf = (files: readonly File[]): string[] => files.map(({ path }) => path);
export const stemOf = ({ name, extension }: File): string => name.slice(0, name.length - extension.length);
export const placeOf = (folder: string): string => (folder ? `${folder}/` : 'the root');
export const extensionOf = (name: string): string =>
  /(?<=.)\.(?!\d+$)\w{1,10}$/.exec(name)?.[0].toLowerCase() ?? '';

export async function listFiles(tree: FileTree, job: Job): Promise<File[]> {
  const pace = pacer(job, 'Listing files');
  const files: File[] = [];
  for (const [path, { size, hash }] of tree.files()) {
    const name = nameOf(path);
    files.push({ path, folder: parentOf(path), name, extension: extensionOf(name), size, hash });
    await pace();
  }
  return files;
}

/** Reads a file from each family in turn, so that one huge folder does not crowd out the rest. */
export async function readSample(
  families: readonly Family[],
  objects: ObjectStore,
  job: Job,
): Promise<Sample> {
  const turns: File[][] = [];
  for (const { files } of families) {
    for (const [turn, file] of files.filter(({ size }) => size > 0).entries()) {
      turns[turn] ??= [];
      turns[turn].push(file);
    }
  }
  const queue = turns.flat();
  const pace = pacer(job, 'Reading files', Math.min(queue.length, MOST_FILES));
  const documents: Document[] = [];
  const binaries: File[] = [];
  let [read, bytes] = [0, 0];
  for (const file of queue.slice(0, MOST_FILES)) {
    if (bytes >= MOST_BYTES) break;
    const document = readDocument(file, objects);
    if (document) documents.push(document);
    else binaries.push(file);
    bytes += document?.text.length ?? 0;
    await pace(++read);
  }

  const limits: string[] = [];
  if (read < queue.length) {
    limits.push(
      `Names, sizes and exact copies cover every file. All else rests on ${read.toLocaleString('en-US')} of the ${count(queue.length, 'file')} with content, taken from each folder in turn.`,
    );
  }
  const cut = documents.filter(({ truncated }) => truncated).length;
  if (cut > 0)
    limits.push(`Only the first ${formatBytes(BYTES_OF_EACH)} of ${count(cut, 'long file')} was read.`);
  const byPath = (a: File, b: File): number => byCodeUnit(a.path, b.path);
  return { documents: documents.sort(byPath), binaries: binaries.sort(byPath), limits };
}

function readDocument(file: File, objects: ObjectStore): Document | undefined {
  const content = readText(file, objects, BYTES_OF_EACH);
  if (!content || content.text.startsWith('%PDF-')) return undefined;
  const { encoding, bom, truncated } = content;
  const endsWithCr = content.text.includes('\r') && !content.text.includes('\n');
  const text = content.text.replaceAll(endsWithCr ? '\r' : '\r\n', '\n');
  const quirks = [
    encoding !== 'utf-8' && `the encoding ${encoding}`,
    encoding === 'utf-8' && bom && 'a byte order mark',
    text.length < content.text.length && 'CRLF line ends',
    endsWithCr && 'CR line ends',
    text.includes('\ufffd') && 'characters that were lost in a conversion (U+FFFD)',
  ].filter((quirk) => quirk !== false);
  // Half a row would pass for an odd one.
  const whole = truncated ? text.slice(0, text.lastIndexOf('\n') + 1) : text;
  return { ...file, text: whole, quirks, truncated };
}
