import { expect, test } from 'vitest';
import { GITHUB } from '#engine/environments/github/vocabulary.ts';
import { NOTION } from '#engine/environments/notion/vocabulary.ts';
import { RecordTree } from '#engine/environments/shapes/records/record-tree.ts';
import { showChanges } from '#engine/environments/show-changes.ts';
import { applyInline, inlineDiff } from '#engine/environments/snapshot.ts';
import { Draw } from '#engine/support/draw.ts';
import { ObjectStore } from '#engine/workspace/objects.ts';
import { describeChange, InlineDiff } from '#shared/diff.ts';
import { folderWith } from '../support/folders.ts';

const page = (id, parent, title) => ({ id, kind: 'page', parent, fields: { title } });
const block = (id, parent, text, more = {}) => ({
  id,
  kind: 'block',
  parent,
  fields: { type: 'paragraph', text, ...more },
});
const NOTES = [
  page('root', null, 'Home'),
  block('a', 'root', 'Apples'),
  block('b', 'root', 'Beans'),
  block('c', 'root', 'Corn', { see: { $ref: 'p' } }),
  page('p', 'root', 'Plans'),
  block('d', 'p', 'Dig'),
];

function treeOf(vocabulary, records) {
  return new RecordTree(vocabulary, records, new ObjectStore(folderWith()));
}

/** Describes what `change` does, and holds the diff to making the same state again, also once it is stored. */
function changed(before, change) {
  const store = before.edit();
  change(store);
  const after = before.with(store);
  const stored = InlineDiff.parse(JSON.parse(JSON.stringify(inlineDiff(before.snapshot, after.snapshot))));
  const again = RecordTree.of(applyInline(before.snapshot, stored, before.objects));
  expect([again.diff(after), after.diff(again)]).toEqual([[], []]);
  const summaries = before.diff(after).map(describeChange);
  expect(showChanges(before.snapshot, stored, {})).toHaveLength(summaries.length);
  return { summaries, again };
}

test('what is deleted and made again is a move, an edit or nothing', () => {
  const notes = treeOf(NOTION, NOTES);
  const remade = (record, follows) => (store) => {
    store.put({ ...store.get('b'), hidden: true });
    store.put(record, follows);
  };
  expect(changed(notes, remade(block('new', 'root', 'Beans'), 'a')).summaries).toEqual([]);
  expect(changed(notes, remade(block('new', 'root', 'Peas'), 'a')).summaries).toEqual([
    'edited block Peas (text)',
  ]);
  expect(changed(notes, remade(block('new', 'p', 'Beans'))).summaries).toEqual([
    'moved block Beans to Plans/Beans',
  ]);
  expect(changed(notes, remade(block('new', 'root', 'Beans'))).summaries).toEqual(['moved block Beans']);
  expect(changed(notes, remade(block('new', 'p', 'Peas'))).summaries).toEqual([
    'added block Plans/Peas',
    'removed block Beans',
  ]);
});

test('a copy with other ids does not differ, and what is archived is removed but kept', () => {
  const notes = treeOf(NOTION, NOTES);
  const renamed = JSON.parse(JSON.stringify(NOTES).replace(/("(?:id|parent|\$ref)":")/g, '$1copy-'));
  expect(notes.diff(treeOf(NOTION, renamed))).toEqual([]);
  const { summaries, again } = changed(notes, (store) => store.put({ ...store.get('p'), hidden: true }));
  expect(summaries).toEqual(['removed page Plans (with 1 item in it)']);
  expect([again.has('Plans'), again.records.get('d').fields.text]).toEqual([false, 'Dig']);
});

test('a new branch is a copy of another, and shows only what it changes', () => {
  const objects = new ObjectStore(folderWith());
  const branch = (name, files) => [
    { id: name, kind: 'branch', parent: 'root', fields: { name }, meta: { sha: name } },
    ...Object.entries(files).map(([path, text]) => ({
      id: `${name}:${path}`,
      kind: 'file',
      parent: name,
      fields: { path },
      content: objects.put(Buffer.from(text)),
    })),
  ];
  const files = {
    'a.md': 'A',
    'b.md': 'B',
    'c.md': 'C',
    'd.md': 'D',
    'e.md': 'E',
    'f.md': 'F',
    'g.md': 'G',
    'h.md': 'H',
  };
  const root = { id: 'root', kind: 'repository', parent: null, fields: {} };
  const before = new RecordTree(GITHUB, [root, ...branch('main', files)], objects);
  const { 'b.md': moved, ...others } = files;
  const { summaries, again } = changed(before, (store) => {
    for (const record of branch('fix/x', { ...others, 'a.md': 'New', 'docs/b.md': moved })) store.put(record);
    store.update('main', {}, { sha: 'later' });
  });
  expect(summaries).toEqual([
    'added branch branches/fix/x',
    'edited file branches/fix/x/code/a.md (content)',
    'moved file branches/fix/x/code/b.md to branches/fix/x/code/docs/b.md (path)',
  ]);
  expect(again.read('branches/fix/x/code/a.md').text).toBe('New');
  expect(again.records.get('main').meta.sha).toBe('later');
  expect(RecordTree.parse(again.serialise(), objects, () => GITHUB).serialise()).toEqual(again.serialise());
});

test('applying a diff gives the state that it was taken to, whatever was done', () => {
  const notes = treeOf(NOTION, NOTES);
  for (let seed = 0; seed < 400; seed++) {
    const draw = new Draw(String(seed), new Map());
    changed(notes, (store) => {
      for (let step = 0; step < 6; step++) {
        const record = draw.pick(store.walk().slice(1)) ?? store.put(block(store.newId(), 'root', 'Again'));
        const below = store.walk(record);
        const home = draw.pick(store.walk().filter((each) => !below.includes(each)));
        const follows = draw.pick(
          [null, ...store.childrenOf(home.id).map(({ id }) => id)].filter((id) => id !== record.id),
        );
        const text = draw.pick(['Apples', 'Beans', 'Dig', 'Else', '']);
        draw.pick([
          () => store.put(block(store.newId(), home.id, text), follows),
          () => store.put({ ...record, id: store.newId(), parent: home.id }, follows),
          () => store.put({ ...record, parent: home.id }, follows),
          () => store.update(record.id, { text }),
          () => store.put({ ...record, hidden: true }),
          () => store.remove(record.id),
        ])();
      }
    });
  }
});
