import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyDiff, diffSnapshots } from '#engine/environments/snapshot.ts';
import { stepsOf } from '#shared/calls.ts';
import { describeChange } from '#shared/diff.ts';
import { finish } from '#shared/job.ts';
import { mkdir, move, startWithTask, write } from '../support/engine.ts';
import { describeFolder, writeFiles } from '../support/folders.ts';

const FILES = {
  'inbox/a.txt': 'same',
  'inbox/b.txt': 'same',
  'inbox/empty.txt': '',
  'notes.md': 'notes {{root}} {{name}}',
  'photo.jpg': Buffer.from([0xff, 0xd8, 0]),
  'void/': '',
};

async function open() {
  const started = await startWithTask(FILES);
  const { id: sandbox, variables, servers } = await started.api.sandbox.open({ task: 'job' });
  const call = (step) => started.api.sandbox.call({ sandbox, ...step });
  const changes = async () => ((await started.api.sandbox.diff({ sandbox })).files ?? []).map(describeChange);
  return { ...started, sandbox, folder: variables.root, servers, call, changes };
}

test("runs the real server at MCPMark's pin, and keeps calls free of the sandbox's place", async () => {
  const { api, sandbox, folder, servers, call } = await open();
  expect(servers).toEqual([{ name: '@modelcontextprotocol/server-filesystem', version: '2025.12.18' }]);
  expect(await api.sandbox.tools({ sandbox })).toHaveLength(14);
  expect((await api.sandbox.open({ task: 'job' })).id).toBe(sandbox);

  const made = await call({ tool: 'create_directory', arguments: { path: `${folder}/new` } });
  expect(made).toMatchObject({ arguments: { path: '{{root}}/new' }, readOnly: false });
  expect(made.result.text).toContain('{{root}}/new');
  await call(write('new/t.txt', '{{other}} {{ root }} {{literal:root}}'));
  expect(readFileSync(join(folder, 'new/t.txt'), 'utf8')).toBe('{{other}} {{ root }} {{root}}');
});

test('a replay goes on past every kind of failed call', async () => {
  const { api, sandbox, changes } = await open();
  const steps = [
    { tool: 'delete_file', arguments: {} },
    { tool: 'write_file', arguments: { path: 7 } },
    { tool: 'write_file', arguments: { path: 'relative.txt', content: '' } },
    write('../outside.txt', ''),
    write('done.txt', 'done'),
  ];
  const calls = await finish(api.sandbox.replay({ sandbox, steps }));
  expect(calls.map((call) => call.result.failed)).toEqual([true, true, true, true, false]);
  expect(await changes()).toEqual(['added done.txt']);
});

test('the diff shows moves as moves, ignores times, and can be applied', async () => {
  const { engine, sandbox, folder, call, changes } = await open();
  utimesSync(join(folder, 'photo.jpg'), 1, 1);
  await call(write('inbox/a.txt', 'same'));
  expect(await changes()).toEqual([]);

  for (const step of [
    move('inbox', 'done'),
    move('done/empty.txt', 'blank.txt'),
    move('notes.md', 'void/notes.md'),
  ]) {
    await call(step);
  }
  await call(write('void/notes.md', 'more'));
  await call(write('inbox', 'now a file'));
  expect(await changes()).toEqual([
    'moved inbox/empty.txt to blank.txt',
    'added done/',
    'moved inbox/a.txt to done/a.txt',
    'moved inbox/b.txt to done/b.txt',
    'removed inbox/',
    'added inbox',
    'moved notes.md to void/notes.md, and edited it',
  ]);

  const live = engine.sandboxes.get(sandbox).sandbox;
  const end = await live.snapshot();
  const applied = applyDiff(live.initial, await live.diff(), end.parts.files.objects);
  expect(diffSnapshots(applied, end)).toEqual({});
  expect(() => applyDiff(applied, diffSnapshots(live.initial, end), end.parts.files.objects)).toThrow(
    /does not fit/,
  );
});

test('a reset undoes everything, however it was done', async () => {
  const { api, sandbox, folder, call, changes } = await open();
  const initial = describeFolder(folder);
  await call(move('inbox', 'void/inbox'));
  await call(mkdir('inbox'));
  writeFiles(folder, { 'notes.md': 'NOTES {{root}} {{name}}' });
  chmodSync(join(folder, 'photo.jpg'), 0o755);
  symlinkSync('void', join(folder, 'link'));
  expect(await changes()).toEqual(
    expect.arrayContaining(['edited notes.md', 'edited photo.jpg', 'added link']),
  );

  await api.sandbox.reset({ sandbox });
  expect(describeFolder(folder)).toEqual(initial);
  expect(await api.sandbox.calls({ sandbox })).toEqual([]);
  rmSync(folder, { recursive: true });
  await api.sandbox.reset({ sandbox });
  expect(describeFolder(folder)).toEqual(initial);
});

test('edits in the tree become the calls that they take', async () => {
  const { api, sandbox, folder } = await open();
  const calls = await api.sandbox.edit({
    sandbox,
    edits: [
      { type: 'move', from: 'photo.jpg', to: 'media/2024/photo.jpg' },
      { type: 'copy', from: 'inbox', to: 'media/backup' },
      { type: 'copy', from: 'notes.md', to: 'copy.md' },
      { type: 'drop', path: 'new.csv', base64: Buffer.from('\ufeffa,b\r\n').toString('base64') },
    ],
  });
  expect(calls.slice(0, 3)).toMatchObject([
    mkdir('media'),
    mkdir('media/2024'),
    move('photo.jpg', 'media/2024/photo.jpg'),
  ]);
  expect(readdirSync(join(folder, 'media/backup'))).toEqual(['a.txt', 'b.txt', 'empty.txt']);
  expect(readFileSync(join(folder, 'copy.md'), 'utf8')).toBe(FILES['notes.md']);
  expect(readFileSync(join(folder, 'new.csv'), 'utf8')).toBe('\ufeffa,b\r\n');
});

test.each([
  [{ type: 'copy', from: 'photo.jpg', to: 'twin.jpg' }, /not UTF-8 text/],
  [{ type: 'move', from: 'inbox/a.txt', to: 'notes.md' }, /already exists/],
  [{ type: 'move', from: 'inbox', to: 'inbox/deeper' }, /inside itself/],
  [{ type: 'write', path: '../out.txt', text: '' }, /not a path inside/],
])('%j is refused, with the edits before it', async (edit, cause) => {
  const { api, sandbox, changes } = await open();
  await expect(
    api.sandbox.edit({ sandbox, edits: [{ type: 'make-folder', path: 'first' }, edit] }),
  ).rejects.toThrow(cause);
  expect(await changes()).toEqual([]);
});

test('a server that has died is started again', async () => {
  const { root, call } = await open();
  await call(write('a', '1'));
  const [run] = readdirSync(join(root, '.taskwright/run'));
  const children = () => readdirSync(join(root, '.taskwright/run', run, 'children'));
  execFileSync('kill', ['-9', children()[0].split('-')[0]]);
  await expect.poll(children).toEqual([]);
  expect((await call(write('b', '2'))).result.failed).toBe(false);
});

test('the server gives times in the zone that verifiers get', async () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(vi.unstubAllEnvs);
  const { call } = await open();
  const { result } = await call({ tool: 'get_file_info', arguments: { path: '{{root}}/notes.md' } });
  expect(result.text).toContain('GMT+0900');
});

test('a read is recorded if a step or the answer refers to it, whole or in part', async () => {
  const { api, sandbox, call } = await open();
  for (const name of ['copied', 'quoted', 'unused'])
    await call({ tool: 'read_text_file', name, arguments: { path: '{{root}}/inbox/a.txt' } });
  await call(write('copy.txt', '{{copied}}'));
  const steps = stepsOf(await api.sandbox.calls({ sandbox }), { answer: 'It says {{quoted}}.' });
  expect(steps.map(({ name, tool }) => name ?? tool)).toEqual(['copied', 'quoted', 'write_file']);
});
