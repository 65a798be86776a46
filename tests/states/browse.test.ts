import { expect, test } from 'vitest';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';

const at = { state: { name: 'desk' } };

test('lists, searches and reads a state', async () => {
  const { api, capture } = await startEngine();
  await capture(
    folderWith({
      'note 10.txt': 'first\nThe Total (net) is 12\n',
      'note 2.txt': Buffer.from('\ufeffwide total', 'utf16le'),
      'old.txt': Buffer.from('caf\xe9', 'latin1'),
      'zoo/total.png': Buffer.from([0x89, 0x50, 0]),
      'zoo/program': Buffer.from([0x7f, 0x45, 0, 0, 1, 2]),
      'zoo/huge.log': `a${'é'.repeat(1_100_000)}`,
    }),
  );
  const children = await api.browse.children({ at, path: '' });
  expect(children.map((item) => item.name)).toEqual(['zoo', 'note 2.txt', 'note 10.txt', 'old.txt']);

  const found = await api.browse.search({ at, query: 'TOTAL' });
  expect(found.matches.map(({ item }) => item.path)).toEqual(['zoo/total.png', 'note 10.txt', 'note 2.txt']);
  expect((await api.browse.search({ at, query: '(net)' })).matches[0].excerpt).toEqual({
    line: 2,
    text: 'The Total (net) is 12',
  });
  expect(await api.browse.search({ at, query: 'o', limit: 2 })).toMatchObject({ truncated: true });

  const read = (path) => api.browse.read({ at, path });
  expect(await read('old.txt')).toMatchObject({ text: 'café', encoding: 'windows-1252' });
  expect(await read('zoo/total.png')).toMatchObject({ kind: 'media', mediaType: 'image/png' });
  expect(await read('zoo/program')).toMatchObject({ kind: 'opaque' });
  expect(await read('zoo/huge.log')).toMatchObject({ encoding: 'utf-8', truncated: true });
  await expect(read('../taskwright.yaml')).rejects.toThrow(/no file/);
});
