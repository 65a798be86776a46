import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeZip } from '#engine/exchange/bundle/zip-writer.ts';
import { finish } from '#shared/job.ts';
import { startWithTask, write } from '../support/engine.ts';
import { folderWith, storedFiles, writeFiles } from '../support/folders.ts';
import { lacksPostgres } from '../support/postgres.ts';
import { ADD, EASY, LEDGER, metaFor, startExchange, TASKS, taskAt, withExchange } from './support.ts';

const OTHERS = {
  ...taskAt('notion/standard/wiki/Tidy Up', {
    'meta.json': '{"task_id": ',
    'report.json': '[1]',
    'examples/a': 'a',
  }),
  ...taskAt('postgres/standard/shop/count', { 'rows.pkl': Buffer.from([0x80, 0, 0xff]) }),
  'tasks/postgres/standard/shop/shared_setup.py': 'ROWS = 2\n',
};
const idsOf = (arrivals) => arrivals.map(({ id }) => id);

function setEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

test('imports each task once, from any folder, and exports it byte for byte', async () => {
  const { api, engine, bring, send } = await startExchange();
  const checkout = folderWith({ ...TASKS, ...OTHERS, ...LEDGER });
  const original = storedFiles(checkout);
  symlinkSync('postgres', join(checkout, 'tasks/insforge'));

  expect(await bring(join(checkout, 'tasks', ADD))).toMatchObject({
    imported: [{ id: ADD }],
    states: ['ledger'],
  });
  expect(await bring(checkout)).toMatchObject({
    imported: [
      { id: EASY, source: `tasks/${EASY}`, lacks: ['a solution'] },
      { id: 'postgres/standard/shop/count', lacks: ['the state "shop"', 'a solution'] },
      { id: 'notion/standard/wiki/tidy-up', lacks: expect.arrayContaining(['the state "wiki"']) },
    ],
    skipped: [{ id: ADD, reason: 'It is already here.' }],
    states: [],
  });
  for (const folder of ['', 'tasks/insforge', 'tasks/filesystem/easy/ledger'])
    expect((await bring(join(checkout, folder))).imported).toEqual([]);
  expect(await api.task.show({ id: ADD })).toMatchObject({
    title: 'Add up',
    author: 'Renée',
    tags: ['sums', 'files'],
    difficulty: 'hard',
    createdAt: '2025-01-02',
    problems: [],
  });
  expect(engine.interpreter.trust.strangers(engine.workspace.tasks.get(ADD).files)).toEqual(['verify.py']);

  await api.task.update({ id: ADD, solution: { steps: [write('total.txt', '7')] } });
  const out = folderWith();
  await send(out);
  expect(storedFiles(out)).toEqual(original);
  expect((await bring(out, { replace: true })).imported).toEqual([]);
  await send(checkout, { tasks: [EASY, 'postgres/standard/shop/count'] });
  rmSync(join(checkout, 'tasks/insforge'));
  expect(storedFiles(checkout)).toEqual(original);
});

test('exports edits to the same path, and loses neither side to the other', async () => {
  const { api, bring, send, capture } = await startExchange();
  const checkout = folderWith({ ...TASKS, ...LEDGER });
  const read = (path) => readFileSync(join(checkout, path), 'utf8');
  const edit = (text, more) =>
    api.task.update({ id: ADD, files: [{ name: 'description.md', text }], ...more });
  await bring(checkout);

  await edit('Add.', { details: { title: 'Sum', category: 'Books' } });
  expect((await bring(checkout)).skipped).toContainEqual(
    expect.objectContaining({ id: ADD, reason: expect.stringContaining('has been edited') }),
  );
  await send(checkout);
  expect(read(`tasks/${ADD}/meta.json`)).toBe(
    metaFor('ledger', 'add_up')
      .replace('Add up', 'Sum')
      .replace(/\n}$/, ',\n    "category_name": "Books"\n}'),
  );

  await capture(folderWith({ 'amounts.txt': '9\n' }), 'ledger');
  await edit('Add again.', { state: { name: 'ledger' } });
  await send(checkout);
  const { category_id } = JSON.parse(read(`tasks/${ADD}/meta.json`));
  expect(read(`test_environments/${category_id}/amounts.txt`)).toBe('9\n');
  expect(read('test_environments/ledger/amounts.txt')).toBe('3\n4\n');
  expect((await bring(checkout, { replace: true })).imported.map(({ id }) => id)).not.toContain(ADD);

  writeFiles(checkout, { [`tasks/${EASY}/description.md`]: 'Theirs.' });
  await expect(send(checkout)).rejects.toThrow('is not as it was imported or exported');
  expect((await bring(checkout)).imported).toEqual([]);
  expect(idsOf((await bring(checkout, { replace: true })).imported)).toEqual([EASY]);
  expect((await api.task.show({ id: EASY })).files['description.md'].text).toBe('Theirs.');

  writeFiles(checkout, { 'test_environments/ledger/amounts.txt': '1\n' });
  await expect(send(checkout)).rejects.toThrow('is not the state that');
});

test('knows its own export of a task that was written here', async () => {
  const { bring, send } = withExchange(await startWithTask({ 'a.txt': 'a' }, { verifier: 'pass\n' }));
  const [out, again] = [folderWith(), folderWith()];
  await send(out);
  expect(await bring(out)).toMatchObject({
    imported: [],
    skipped: [{ id: 'job', reason: 'It is already here.' }],
  });

  const other = await startExchange();
  expect((await other.bring(out)).imported).toMatchObject([{ id: 'job', lacks: ['a solution'] }]);
  await other.send(again);
  expect(storedFiles(again)).toEqual(storedFiles(out));
});

test('never overwrites what was edited in the export of a task that was written here', async () => {
  const { api, root, bring, send } = withExchange(
    await startWithTask({ 'a.txt': 'a' }, { verifier: 'pass\n' }),
  );
  const out = folderWith();
  const [{ path }] = (await send(out)).exported;
  // What was exported is known from the checkout alone, so also to a colleague.
  rmSync(join(root, '.taskwright/exports'), { recursive: true, force: true });
  writeFiles(root, { 'tasks/job/description.md': 'In no revision.' });
  await send(out);
  writeFiles(root, { 'tasks/job/description.md': 'Nor is this.' });
  writeFiles(path, { 'verify.py': 'pass\r\n', '._verify.py': 'What macOS leaves.' });
  await send(out);

  writeFiles(path, { 'verify.py': 'pass # theirs\n', 'NOTES.md': 'Theirs.' });
  const edited = storedFiles(out);
  await expect(send(out)).rejects.toThrow('NOTES.md, verify.py');
  await api.task.update({ id: 'job', details: { difficulty: 'easy' } });
  await expect(send(out)).rejects.toThrow('NOTES.md, verify.py');
  expect(storedFiles(out)).toEqual(edited);

  await bring(out, { replace: true });
  await api.task.update({ id: 'job', files: [{ name: 'verify.py', text: 'pass # ours\n' }] });
  const [easy] = (await send(out)).exported;
  expect([existsSync(path), storedFiles(easy.path)['NOTES.md']]).toEqual([false, 'Theirs.']);

  writeFiles(easy.path, { 'meta.json': storedFiles(easy.path)['meta.json'].replace('"Job"', '"Theirs"') });
  await expect(send(out)).rejects.toThrow('meta.json');
});

test('never puts the files of an earlier export on the state that a task has moved to', async () => {
  const { api, bring, send, capture } = withExchange(
    await startWithTask({ 'a.txt': 'a' }, { verifier: '1\n' }),
  );
  const move = async (id, text) => {
    await capture(folderWith({ 'a.txt': text }));
    return api.task.update({ id, state: { name: 'desk' }, files: [{ name: 'verify.py', text }] });
  };
  const out = folderWith();
  const [old] = (await send(out)).exported;
  const { digest } = await move('job', '2\n');
  const { notes } = await send(out);
  const { imported, skipped } = await bring(out, { replace: true });
  expect([imported, (await api.task.show({ id: 'job' })).digest]).toEqual([[], digest]);
  expect(skipped.map(({ reason }) => reason).join()).toContain('another state');
  expect(notes).toContainEqual(expect.stringContaining(old.path));

  // An imported task has one place, so the state comes back with the files.
  const checkout = folderWith({ ...TASKS, ...LEDGER });
  await bring(checkout);
  await move(ADD, '3\n');
  await send(checkout, { tasks: [ADD] });
  await move(ADD, '4\n');
  await bring(checkout, { replace: true });
  const { files, state } = await api.task.show({ id: ADD });
  expect(files['verify.py'].text).toBe('3\n');
  expect(await api.state.diff({ before: { name: 'desk', version: 3 }, after: state })).toEqual({});
});

test('refuses a damaged task by name, and imports nothing', async () => {
  const { root, bring } = await startExchange();
  const before = storedFiles(root);
  const withLast = (files) => folderWith({ ...TASKS, ...LEDGER, ...taskAt('notion/easy/wiki/last', files) });
  const linked = withLast();
  symlinkSync(join(linked, 'test_environments'), join(linked, 'tasks/notion/easy/wiki/last/data'));
  const cases = [
    [
      withLast({ 'verify.py': '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n' }),
      'last/verify.py has merge conflict',
    ],
    [
      withLast({ 'meta.json': '{"category_id": "../.."}' }),
      'last/meta.json has an id that cannot name a folder',
    ],
    [linked, 'last/data is a link'],
    [folderWith({ 'description.md': 'a', 'verify.py': '' }), 'does not say which service'],
  ];
  for (const [path, message] of cases) await expect(bring(path)).rejects.toThrow(message);
  expect(storedFiles(root)).toEqual(before);
});

test('downloads published states only when asked, and gives them to the tasks that lacked them', async () => {
  const zip = join(folderWith(), 'papers.zip');
  await writeZip(zip, [{ path: 'papers/amounts.txt', size: 4, chunks: () => [Buffer.from('3\n4\n')] }]);
  const whole = readFileSync(zip);
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    if (url === '/filesystem/papers.zip') response.end(whole);
    else if (url === '/filesystem/votenet.zip') response.end(whole.subarray(0, 60));
    else if (url !== '/filesystem/desktop.zip') response.writeHead(404).end();
    else response.writeHead(200, { 'content-length': 500 }).write('PK', () => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  setEnv('TASKWRIGHT_MCPMARK_STORAGE', `http://127.0.0.1:${server.address().port}`);
  const { api, bring } = await startExchange();
  const ids = ['papers/a', 'papers/b', 'votenet/a', 'desktop/a', 'threestudio/a', 'unpublished/a'];
  const checkout = folderWith(Object.assign({}, ...ids.map((id) => taskAt(`filesystem/standard/${id}`))));

  expect((await bring(checkout)).notes).toEqual([expect.stringContaining('--download')]);
  await finish(api.state.capture({ name: 'desktop', env: 'filesystem', from: 'empty' }));
  expect((await bring(checkout)).notes[1]).toContain(
    'task set filesystem/standard/desktop/a --state desktop',
  );
  await api.trash.deleteState({ name: 'desktop' });
  expect(asked).toEqual([]);
  await bring(join(checkout, 'tasks/filesystem/standard/papers/a'), { download: true });
  const { state } = await api.task.show({ id: 'filesystem/standard/papers/b' });
  expect(await api.state.show({ name: state.name })).toMatchObject({ name: 'papers', items: 1 });

  expect(await bring(checkout, { download: true })).toMatchObject({
    imported: [],
    states: [],
    notes: [/desktop\.zip could not be downloaded/, /threestudio\.zip .* 404/, /votenet\.zip .* corrupt/].map(
      (text) => expect.stringMatching(text),
    ),
  });
  expect(asked).toHaveLength(4);
});

const SCRIPTED = {
  ...taskAt('postgres/standard/made/fill', {
    'prepare_environment.py': 'import sys\nsys.path.append("..")\nimport shared_setup\n',
  }),
  'tasks/postgres/standard/made/shared_setup.py': `import os, psycopg2
with psycopg2.connect(os.environ["DATABASE_URL"]) as db:
    db.cursor().execute("CREATE TABLE made AS SELECT 1 AS n")
`,
};

test('does not run a script that is neither confined nor trusted', async () => {
  setEnv('TASKWRIGHT_CONFINEMENT', 'none');
  const { bring } = await startExchange();
  expect(await bring(folderWith(SCRIPTED))).toMatchObject({
    imported: [{ lacks: ['the state "made"', 'a solution'] }],
    notes: [expect.stringContaining('--trust')],
  });
});

test.skipIf(lacksPostgres())('takes databases from backups and scripts, and writes them back', async () => {
  const { api, bring, send } = await startExchange();
  const files = { ...SCRIPTED, ...taskAt('postgres/easy/lego/count') };
  const checkout = folderWith({
    ...files,
    'postgres_state/lego.backup': 'CREATE TABLE bricks AS SELECT 4 AS studs;',
  });
  expect(await bring(checkout)).toMatchObject({ states: ['lego', 'made-fill'], notes: [] });

  const out = folderWith();
  await send(out);
  expect(storedFiles(out)).toEqual({
    ...files,
    'postgres_state/lego.backup': expect.stringMatching(/^PGDMP.*bricks/s),
  });

  const id = 'postgres/standard/made/fill';
  await api.task.update({ id, files: [{ name: 'prepare_environment.py', text: '' }] });
  await send(out, { tasks: [id] });
  expect(readFileSync(join(out, 'tasks', id, 'initial_state.sql'), 'utf8')).toContain('public.made');
});
