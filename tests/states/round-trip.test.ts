import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, linkSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { startEngine, write } from '../support/engine.ts';
import { describeFolder, folderWith, writeFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';

function awkwardFolder() {
  const root = folderWith({
    'unix.txt': 'one\ntwo\n',
    'windows.txt': 'one\r\ntwo\r\n',
    'keyword.c': '$Id$\n',
    'empty file': '',
    'empty/nested/': '',
    'bin/run.sh': '#!/bin/sh\n',
    'large.bin': randomBytes(4_300_000),
    'naïve/日本語 😀.txt': 'ü',
    [`long/${'n'.repeat(150)}.txt`]: 'long',
    '.gitignore': '*\n',
    '.gitattributes': '* text=auto ident\n',
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.git/objects/': '',
  });
  chmodSync(join(root, 'bin/run.sh'), 0o755);
  for (const [index, path] of readdirSync(root, { recursive: true }).entries()) {
    const time = 1_500_000_000.123456 + index * 86_400;
    utimesSync(join(root, path), time, time);
  }
  return root;
}

async function restored(api, state = { name: 'desk' }) {
  return (await finish(api.state.restore({ state, to: join(folderWith(), 'out') }))).to;
}

test('capture then restore keeps bytes, empty folders, the executable bit and times', async () => {
  const { api, capture } = await startEngine();
  const source = writeFiles(awkwardFolder(), { 'line\nbreak\\.txt': 'odd', 'moon.txt': 'old' });
  utimesSync(join(source, 'moon.txt'), new Date('1969-07-20'), '-14256000');
  const first = await capture(source);
  const copy = await restored(api);
  expect(describeFolder(copy)).toEqual(describeFolder(source));
  expect(await capture(copy)).toMatchObject({ digest: first.digest, version: 1, unchanged: true });
});

describe.skipIf(lacks('git'))('git', () => {
  test('a clone with core.autocrlf on, under hostile attributes, has the same state and task', async () => {
    const root = folderWith({ '.gitattributes': '* text eol=crlf ident\n' });
    const { api, capture } = await startEngine({ root });
    const source = awkwardFolder();
    await capture(source);
    const files = [{ name: 'description.md', text: 'Two\nlines.\n' }];
    const task = await api.task.create({ id: 'job', state: { name: 'desk' }, files });

    const clone = join(folderWith(), 'clone');
    const settings = [
      '-c',
      'core.autocrlf=true',
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
    ];
    const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: root, stdio: 'pipe' });
    git('init');
    git('add', '.');
    git('commit', '-m', 'All');
    git('clone', '.', clone);
    expect(String(git('ls-files'))).not.toContain('.taskwright/');

    const other = await startEngine({ root: clone });
    expect(await finish(other.api.state.check())).toMatchObject({ ok: true });
    expect((await other.api.task.show({ id: 'job' })).digest).toBe(task.digest);
    const out = folderWith();
    const { exported } = await finish(
      other.api.exchange.export({ tasks: ['job'], format: 'mcpmark', out, draft: true }),
    );
    expect(describeFolder(exported[0].statePath)).toEqual(describeFolder(source));
  });
});

describe.skipIf(lacks('tar', 'zip'))('archives', () => {
  test.each([
    ['a.tar.gz', 1, ['tar', '--format=posix', '-czf']],
    ['a.tgz', 1e6, ['tar', '-czf']],
    ['unzipped-on-the-way.tar.gz', 1e6, ['tar', '-cf']],
    ['a.zip', 1e6, ['zip', '-qr']],
  ])('%s gives the folder that it was made from', async (name, tick, [program, ...args]) => {
    const { api, capture } = await startEngine();
    const source = awkwardFolder();
    const archive = join(folderWith(), name);
    execFileSync(program, [...args, archive, '.'], { cwd: source });
    await capture(archive);
    const precision = { tick: Math.max(tick, 1000) };
    expect(describeFolder(await restored(api), precision)).toEqual(describeFolder(source, precision));
  });

  test('a zipped folder loses its own name and __MACOSX, and any other single folder stays', async () => {
    const { api, capture } = await startEngine();
    const cwd = folderWith({ 'desk/a.txt': 'a', '__MACOSX/desk/._a.txt': 'fork' });
    for (const name of ['desk.zip', 'other.zip'])
      execFileSync('zip', ['-qr', name, 'desk', '__MACOSX'], { cwd });
    expect((await capture(join(cwd, 'desk.zip'))).notes).toHaveLength(2);
    expect(readdirSync(await restored(api))).toEqual(['a.txt']);
    await capture(join(cwd, 'other.zip'));
    expect(readdirSync(await restored(api))).toEqual(['desk']);
  });

  test.each([
    ['a folder', undefined],
    ['a tar', ['tar', '-czf']],
    ['a zip', ['zip', '-qry']],
  ])('links inside %s become copies', async (_, command) => {
    const { api, capture } = await startEngine();
    const source = folderWith({ 'docs/a.txt': 'a' });
    symlinkSync('docs/a.txt', join(source, 'to-file'));
    symlinkSync('docs', join(source, 'to-folder'));
    symlinkSync('../to-folder/a.txt', join(source, 'docs/through'));
    symlinkSync('nowhere', join(source, 'dangling'));
    linkSync(join(source, 'docs/a.txt'), join(source, 'hard'));
    const archive = join(folderWith(), 'a.zip');
    if (command) execFileSync(command[0], [command[1], archive, '.'], { cwd: source });

    const { notes } = await capture(command ? archive : source);
    expect(notes.join()).toMatch(/as copies.*link to nothing: dangling/);
    const copy = await restored(api);
    for (const path of ['to-file', 'hard', 'to-folder/a.txt', 'to-folder/through']) {
      expect(readFileSync(join(copy, path), 'utf8')).toBe('a');
    }
  });
});

test('a sandbox, or a source with calls, becomes a new version, and the old one stays', async () => {
  const { api, capture } = await startEngine();
  await capture(folderWith({ 'a.txt': 'a' }));
  const { id } = await api.sandbox.open({ state: { name: 'desk' } });
  await api.sandbox.call({ sandbox: id, ...write('b.txt', 'b') });
  expect(await capture(`sandbox:${id}`)).toMatchObject({ version: 2, items: 2 });
  expect(await api.browse.read({ at: { sandbox: id }, path: 'b.txt' })).toMatchObject({ text: 'b' });

  const calls = [write('c.txt', 'c'), write('no/such/folder', '')];
  const third = await capture('state:desk@1', 'desk', { calls });
  expect(third).toMatchObject({ version: 3, notes: [expect.stringContaining('Step 2')] });
  expect(readdirSync(await restored(api))).toEqual(['a.txt', 'c.txt']);
  expect(readdirSync(await restored(api, { name: 'desk', version: 1 }))).toEqual(['a.txt']);
  expect(await capture('empty', 'blank')).toMatchObject({ items: 0 });
  expect(await finish(api.state.check())).toMatchObject({ ok: true });
});
