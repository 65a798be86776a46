import { count, formatBytes } from '#shared/format.ts';
import type { Finding } from '#shared/profile.ts';
import { counted, finding, groupsOf } from '../../../../profiles/findings.ts';
import { jsonOf } from './records.ts';
import { type Document, type File, pathsOf, type Sample } from './sample.ts';

const TEXT_FORMAT = /^\.(txt|md|csv|tsv|json|jsonl|ya?ml|xml|html|log|eml)$/;
const BINARY_FORMAT = /^\.(pdf|png|jpe?g|gif|webp|zip|gz|docx|xlsx|pptx|mp[34])$/;
const RARE = 0.25;

/** What kinds of file there are, and the files that are not what their kind would suggest. */
export function profileFormats(
  files: readonly File[],
  { documents, binaries }: Sample,
): Record<string, Finding[]> {
  const binary = new Set(binaries.map(({ extension }) => extension));
  const textual = new Set(documents.map(({ extension }) => extension));
  const formats = groupsOf(files, ({ extension }) => extension).map((group) => {
    const { extension } = group[0];
    const bytes = formatBytes(group.reduce((sum, { size }) => sum + size, 0));
    const what = extension
      ? count(group.length, `${extension} file`)
      : `${count(group.length, 'file')} with no extension`;
    const opaque = binary.has(extension) && !textual.has(extension) ? ', binary' : '';
    return finding('format', `${what}, ${bytes}${opaque}.`, pathsOf(group));
  });

  const quirks = documents.flatMap(({ path, quirks }) => quirks.map((quirk) => ({ path, quirk })));
  const encodings = groupsOf(quirks, ({ quirk }) => quirk).map((group) =>
    finding(
      group.length <= documents.length * RARE ? 'outlier' : 'format',
      `${counted(group.length, 'file', 'has', 'have')} ${group[0].quirk}.`,
      group.map(({ path }) => path),
    ),
  );

  const misfits: [string, readonly File[]][] = [
    ['empty', files.filter(({ size }) => size === 0)],
    ['binary, but named as text', binaries.filter(({ extension }) => TEXT_FORMAT.test(extension))],
    [
      'plain text, but named as a binary format',
      documents.filter(({ extension }) => BINARY_FORMAT.test(extension)),
    ],
    ['not valid JSON, but named .json', documents.filter(isBrokenJson)],
    ['named as JSON lines, but with a line that is not JSON', documents.filter(hasBrokenLine)],
  ];
  return {
    formats,
    encodings,
    'odd files': misfits
      .filter(([, odd]) => odd.length > 0)
      .map(([how, odd]) =>
        finding('outlier', `${counted(odd.length, 'file', 'is', 'are')} ${how}.`, pathsOf(odd)),
      ),
  };
}

const hasBrokenLine = ({ extension, text }: Document): boolean =>
  /^\.(jsonl|ndjson)$/.test(extension) &&
  text.split('\n').some((line) => line.trim() && jsonOf(line) === undefined);

const isBrokenJson = ({ extension, truncated, text }: Document): boolean =>
  extension === '.json' && !truncated && jsonOf(text) === undefined;
