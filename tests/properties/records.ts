import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { line, titled } from '../notion/pages.ts';
import { notesApp } from '../support/apps.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { commit, git } from '../support/repositories.ts';
import { document, fileName, files, json, name, pick, some, text } from './values.ts';

const jsonIn = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const idOf = (index) => `1f2e3d4c-5b6a-4798-8796-a5b4c3d2e1f${index}`;

function pagesOf(state) {
  const records = [{ id: idOf(0), kind: 'page', parent: null, fields: { title: 'Team' } }];
  for (const [index, type, words] of state) {
    const parents = records.filter(({ kind }) => type !== 'page' || kind === 'page');
    const own =
      type === 'page'
        ? { kind: 'page', fields: { title: words } }
        : { kind: 'block', fields: { type, text: words } };
    records.push({ id: idOf(records.length), parent: pick(parents, index).id, ...own });
  }
  return records;
}

export const notion = {
  // Going back, a deleted block returns without the child that it was given first.
  kept: [
    {
      state: [[0, 'toggle', 'a']],
      changes: [
        [0, 1, 'b'],
        [3, 0, ''],
      ],
    },
  ],
  state: fc.array(fc.tuple(fc.nat(9), fc.constantFrom('page', 'paragraph', 'toggle'), text), {
    maxLength: 8,
  }),
  changes: some(fc.tuple(fc.nat(3), fc.nat(9), text), 1),
  source: (state) =>
    fileWith('team.json', JSON.stringify({ format: 'taskwright-notion-1', records: pagesOf(state) })),
  destination: 'restored.json',
  steps: (state, changes) =>
    changes.map(([kind, index, words]) => {
      const all = pagesOf(state);
      const pages = all.filter((each) => each.kind === 'page');
      const [block_id, page_id] = [pick(all, index).id, pick(pages, index).id];
      const [tool, args] = [
        ['API-patch-block-children', { block_id, children: [line('paragraph', words)] }],
        ['API-post-page', { parent: { page_id }, properties: titled(words) }],
        ['API-patch-page', { page_id, properties: titled(words) }],
        ['API-delete-a-block', { block_id: idOf(1 + (index % (state.length || 1))) }],
      ][kind];
      return { tool, arguments: args };
    }),
  expectRestored({ state, restored }) {
    const byId = (records) => Object.fromEntries(records.map((each) => [each.id, each]));
    expect(byId(jsonIn(restored).records)).toMatchObject(byId(pagesOf(state)));
  },
};

const keyed = (value, maxLength) =>
  fc.uniqueArray(fc.tuple(name, value), { maxLength, selector: ([key]) => key });

function userOf(state) {
  const notesOf = (notes) =>
    notes.map(([id, [words, more]]) => [id, { id, text: words, author: 'p1', more }]);
  const books = [['work', []], ...state].map(([key, notes]) => [
    key,
    { name: key, notes: Object.fromEntries(notesOf(notes)) },
  ]);
  return { name: 'Owner', people: { p1: { name: 'Owner' } }, books: Object.fromEntries(books) };
}

export const mcp = {
  // Space around texts, and a null in a list.
  kept: [{ state: [['\nhome', [['n1', ['Call\n', [null, ' a']]]]]], changes: [[false, 0, 'b ']] }],
  state: keyed(keyed(fc.tuple(text, json), 3), 2),
  changes: some(fc.tuple(fc.boolean(), fc.nat(9), text), 1),
  source(state) {
    const folder = notesApp();
    writeFileSync(join(folder, 'user.json'), JSON.stringify(userOf(state)));
    return folder;
  },
  steps: (state, changes) =>
    changes.map(([deletes, index, words]) => {
      const ids = state.flatMap(([, notes]) => notes.map(([id]) => id));
      return deletes && ids[0]
        ? { tool: 'delete_note', arguments: { id: pick(ids, index) } }
        : {
            tool: 'add_note',
            arguments: { book: pick(Object.keys(userOf(state).books), index), text: words },
          };
    }),
  expectRestored: ({ source, restored }) =>
    expect(jsonIn(restored, 'user.json')).toEqual(jsonIn(source, 'user.json')),
};

const withReadme = (state) => [...state.filter(([path]) => !path.endsWith('/')), ['README.md', 'Read me\n']];

export const github = {
  /** A commit that is gone is no change, so no diff leads back. */
  onlyGrows: true,
  /** MCPMark's set-up gives a repository its own description and labels. */
  mcpmarkAlters: ({ noun }) => ['repository', 'label'].includes(noun),
  state: files(),
  changes: some(fc.tuple(fc.nat(3), fc.nat(9), fileName, document), 1),
  source(state) {
    const folder = join(folderWith({ 'shop/': '' }), 'shop');
    git(folder, 'init', '--initial-branch=main');
    commit(folder, 'Start', Object.fromEntries(withReadme(state)));
    return folder;
  },
  steps: (state, changes) =>
    changes.map(([kind, index, title, content]) => {
      const [[path], on] = [pick(withReadme(state), index), { branch: 'main', message: title }];
      const [tool, args] = [
        ['push_files', { ...on, files: [{ path: title, content }] }],
        ['push_files', { ...on, files: [{ path, content }] }],
        ['delete_file', { ...on, path }],
        ['create_issue', { title, body: content, labels: [title] }],
      ][kind];
      return { tool, arguments: { owner: '{{owner}}', repo: '{{repo}}', ...args } };
    }),
  expectRestored: ({ source, restored }) =>
    expect(git(join(restored, 'repo'), 'rev-parse', 'main')).toBe(git(source, 'rev-parse', 'main')),
};
