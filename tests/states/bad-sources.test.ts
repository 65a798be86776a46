import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { describe, expect, test } from 'vitest';
import { sha256 } from '#engine/support/hash.ts';
import { finish } from '#shared/job.ts';
import { startEngine } from '../support/engine.ts';
import { fileWith, folderWith, storedFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';

async function expectRefused(source, cause) {
  const { root, capture } = await startEngine();
  const before = storedFiles(root);
  const error = await capture(source).catch((thrown) => thrown);
  expect(error.code).toMatch(/bad-input|not-found/);
  expect(error.message).toContain(source);
  expect(error.message).toMatch(cause);
  expect(storedFiles(root)).toEqual(before);
}

async function tarBytes(headers) {
  const archive = pack();
  for (const { content = '', ...header } of headers) archive.entry(header, content);
  archive.finalize();
  return buffer(archive);
}

const tarOf = async (headers) => fileWith('a.tar.gz', gzipSync(await tarBytes(headers)));
const link = (name, linkname, type = 'symlink') => ({ name, linkname, type });

test('a missing source', () => expectRefused(join(folderWith(), 'gone'), /does not exist/));
test('a file that is no archive', () => expectRefused(fileWith('a.zip', 'text'), /not a folder, a .zip/));
test('an empty file', () => expectRefused(fileWith('a.zip', ''), /not a folder, a .zip/));
test('a gzipped file that is no tar', () => expectRefused(fileWith('a.tgz', gzipSync('text')), /corrupt/));

test.each([
  [[{ name: '../evil' }], /"..\/evil" leaves the root/],
  [[{ name: 'a/../../evil' }], /leaves the root/],
  [[{ name: '/tmp/evil' }], /leaves the root/],
  [[link('out', '../secret')], /link "out" points to ..\/secret, outside/],
  [[link('out', '/secret')], /outside the root/],
  [[link('out', '../secret', 'link')], /outside the root/],
  [[link('a/up', '../b'), link('b', 'c/..'), link('c', 'a/..')], /outside the root/],
  [[link('door', 'room'), { name: 'door/evil' }], /both as a link and as a folder/],
  [[link('a', 'b'), link('b', 'a')], /leads back to itself/],
  [[link('a/here', '.')], /leads back to a folder/],
  [[link('a/to-b', '../b'), link('b/to-a', '../a')], /leads back to a folder/],
  [[{ name: 'a' }, { name: 'a/b' }], /both as a file and as a folder/],
  [[{ name: `${'d/'.repeat(101)}f` }], /deeper than the limit of 100/],
  [[{ name: 'n'.repeat(300) }], /longer than the limit/],
])('a tar of %j', async (headers, cause) => expectRefused(await tarOf(headers), cause));

test('a tar that is cut short, inside or outside its gzip', async () => {
  const whole = await tarBytes([{ name: 'a', content: randomBytes(200_000) }]);
  await expectRefused(fileWith('a.tgz', gzipSync(whole).subarray(0, 100_000)), /cut short/);
  await expectRefused(fileWith('a.tgz', gzipSync(whole.subarray(0, 100_000))), /cut short/);
});

test('a tar that is cut between two entries', async () => {
  const first = (await tarBytes([{ name: 'a', content: 'a' }, { name: 'b' }])).subarray(0, 1024);
  await expectRefused(fileWith('a.tar', first), /cut short/);
  await expectRefused(fileWith('a.tgz', gzipSync(first)), /cut short/);
});

test('a tar with a name that is not UTF-8', async () => {
  const bytes = (await tarBytes([{ name: 'café' }])).toString('latin1').replace('\xc3\xa9', '\xe9\xe8');
  await expectRefused(fileWith('a.tar', Buffer.from(bytes, 'latin1')), /not UTF-8/);
});

test('links that multiply past the limit on entries', async () => {
  const levels = Array.from({ length: 20 }, (_, level) =>
    ['x', 'y'].map((name) => link(`${level + 1}/${name}`, `../${level}`)),
  );
  await expectRefused(await tarOf([{ name: '0/f' }, ...levels.flat()]), /limit of 500,000/);
});

test('a folder with a link out, a name that is not UTF-8, or too much in it', async () => {
  const [linked, misnamed, huge] = [folderWith(), folderWith(), folderWith({ sparse: '' })];
  symlinkSync(fileWith('secret', 's'), join(linked, 'out'));
  await expectRefused(linked, /link "out".*outside the root/);
  truncateSync(join(huge, 'sparse'), 11e9);
  await expectRefused(huge, /limit of 10 GB/);
  if (process.platform !== 'linux') return;
  writeFileSync(Buffer.from(`${misnamed}/caf\xe9`, 'latin1'), '');
  await expectRefused(misnamed, /not UTF-8/);
});

describe.skipIf(lacks('zip'))('a zip', () => {
  function zipBytes(...flags) {
    const cwd = folderWith({ 'xx/a.txt': 'the content' });
    execFileSync('zip', ['-q0', ...flags, 'a.zip', 'xx/a.txt'], { cwd });
    return readFileSync(join(cwd, 'a.zip'), 'latin1');
  }
  const zipOf = (text) => fileWith('a.zip', Buffer.from(text, 'latin1'));

  test('cut short', () => expectRefused(zipOf(zipBytes().slice(0, 90)), /corrupt/));
  test('with altered content', () =>
    expectRefused(zipOf(zipBytes().replace('content', 'CONTENT')), /checksum/));
  test('that climbs out', () =>
    expectRefused(zipOf(zipBytes().replaceAll('xx/', '..\\')), /leaves the root/));
  test('with a password', () => expectRefused(zipOf(zipBytes('-P', 'word')), /needs a password/));
});

test('a bad name or environment, and a folder that holds the workspace', async () => {
  const { root, capture } = await startEngine();
  await expect(capture('empty', '../x')).rejects.toThrow(/cannot name a state/);
  await expect(capture('empty', 'a', { env: 'floppy' })).rejects.toThrow(/no environment "floppy"/);
  await expect(capture('state:../x')).rejects.toThrow(/no state/);
  await expect(capture(root)).rejects.toThrow(/holds the workspace/);
});

test('damaged content is named by check, never restored, and mended by a new capture', async () => {
  const { api, root, capture } = await startEngine();
  const source = folderWith({ 'a.txt': 'aaa', 'b.txt': 'bbb' });
  await capture(source);
  const objectOf = (text) => join(root, 'objects', sha256(text).replace(/^../, '$&/'));
  writeFileSync(objectOf('aaa'), 'AAA');
  rmSync(objectOf('bbb'));

  expect((await finish(api.state.check())).problems).toEqual([
    { subject: 'desk@1: a.txt', message: expect.stringContaining('altered') },
    { subject: 'desk@1: b.txt', message: expect.stringContaining('missing') },
  ]);
  const to = join(folderWith(), 'out');
  await expect(finish(api.state.restore({ state: { name: 'desk' }, to }))).rejects.toThrow(/altered/);
  expect(existsSync(to)).toBe(false);

  await capture(source);
  expect(await finish(api.state.check())).toMatchObject({ ok: true });
  await expect(finish(api.state.restore({ state: { name: 'desk' }, to: source }))).rejects.toThrow(
    /not empty/,
  );
});
