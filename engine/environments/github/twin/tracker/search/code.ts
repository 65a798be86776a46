import { posix } from 'node:path';
import type { StoredRecord } from '#shared/records.ts';
import type { RouteTable } from '../../../../twin/routes.ts';
import { refRecords, targetOf } from '../../../git/mirror.ts';
import { showRepository } from '../../code/about.ts';
import { apiUrl, inUrl, siteUrl } from '../../code/show.ts';
import type { Context } from '../../context.ts';
import { textOf } from '../tracker.ts';
import { answerSearch, type Test, unquoted } from './query.ts';
import { byNumber } from './ranges.ts';
import { wordsOf } from './words.ts';

/** GitHub indexes no larger file. */
const MOST_BYTES = 384 * 1024;

const LANGUAGES = new Map(
  Object.entries({
    c: 'c h',
    'c#': 'cs',
    'c++': 'cc cpp cxx hh hpp',
    css: 'css',
    go: 'go',
    html: 'htm html',
    java: 'java',
    javascript: 'cjs js jsx mjs',
    json: 'json',
    kotlin: 'kt kts',
    markdown: 'markdown md',
    php: 'php',
    python: 'py pyi',
    ruby: 'rb',
    rust: 'rs',
    shell: 'bash sh zsh',
    sql: 'sql',
    swift: 'swift',
    toml: 'toml',
    typescript: 'cts mts ts tsx',
    yaml: 'yaml yml',
  }),
);

/** A file's words, or none if it is binary. Records never change, so each is read once. */
const indexed = new WeakMap<StoredRecord, string>();

const pathOf = ({ fields }: StoredRecord): string => textOf(fields.path);

const withExtension =
  (extensions: string[]): Test<StoredRecord> =>
  (file) =>
    extensions.some((each) => pathOf(file).toLowerCase().endsWith(`.${each}`));

function inFolder(value: string): Test<StoredRecord> | undefined {
  const folder = unquoted(value)
    .replace(/^\/|\/$/g, '')
    .toLowerCase();
  if (folder.includes('*')) return undefined;
  return (file) =>
    folder ? `/${pathOf(file).toLowerCase()}/`.includes(`/${folder}/`) : !pathOf(file).includes('/');
}

export const CODE_SEARCH_ROUTES: RouteTable<Context> = {
  async 'GET /search/code'(context) {
    const { store, repository } = context;
    const branch = refRecords(store).get(`refs/heads/${repository.defaultBranch}`);
    const files = (branch ? store.childrenOf(branch.id, 'file') : []).filter(
      ({ content }) => content && content.size < MOST_BYTES,
    );
    for (const file of files.filter((each) => !indexed.has(each))) {
      const bytes = await repository.git.read(targetOf(file), 'blob');
      indexed.set(file, bytes.includes(0) ? '' : wordsOf(bytes.toString()));
    }
    const [head, shown] = [branch && targetOf(branch), showRepository(context)];
    return answerSearch(context, {
      items: files.filter((file) => indexed.get(file)).sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1)),
      read: wordsOf,
      places: { file: (file) => [indexed.get(file) ?? ''], path: (file) => [wordsOf(pathOf(file))] },
      usualPlaces: ['file'],
      qualifiers: {
        path: inFolder,
        filename: (value) => (file) => wordsOf(posix.basename(pathOf(file))).includes(wordsOf(value)),
        extension: (value) => withExtension([value.replace(/^\./, '').toLowerCase()]),
        language(value) {
          const extensions = LANGUAGES.get(unquoted(value).toLowerCase());
          return extensions ? withExtension(extensions.split(' ')) : undefined;
        },
        size: byNumber(({ content }) => content?.size ?? 0),
      },
      // Every file is indexed at the same moment.
      sorts: { indexed: () => 0 },
      show: (file) => ({
        name: posix.basename(pathOf(file)),
        path: pathOf(file),
        sha: targetOf(file),
        url: apiUrl(context, `/contents/${inUrl(pathOf(file))}?ref=${head}`),
        git_url: apiUrl(context, `/git/blobs/${targetOf(file)}`),
        html_url: siteUrl(context, `/blob/${head}/${inUrl(pathOf(file))}`),
        repository: shown,
      }),
    });
  },
};
