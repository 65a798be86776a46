import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isSupportedNode } from '../../scripts/setup/prepare.mjs';
import { folderWith, writeFiles } from '../support/folders.ts';
import { smallCheckout } from './checkout.ts';

const START = ['scripts/start.mjs', '--browser'];
const steps = ({ stderr }) => stderr.match(/Installing|Building/g) ?? [];

describe('on a fresh clone', () => {
  test('npm start installs, builds, and opens the studio from where it was typed', async () => {
    const { npm, root } = smallCheckout();
    const cwd = join(root, 'engine');
    const first = await npm('start', ['--browser', '--workspace', 'my tasks'], { cwd });
    expect(steps(first)).toEqual(['Installing', 'Building']);
    expect(first.report).toEqual({ args: ['studio', '--browser', '--workspace', 'my tasks'], cwd });
    expect(steps(await npm('start', ['--browser']))).toEqual([]);
  });

  test('npm test does the same under NODE_ENV=production, and exits as vitest does', async () => {
    const { npm, root } = smallCheckout();
    const result = await npm('test', ['-t', 'one test'], { env: { EXIT_WITH: '7', NODE_ENV: 'production' } });
    expect(steps(result)).toEqual(['Installing', 'Building']);
    expect(result).toMatchObject({ status: 7, report: { args: ['run', '-t', 'one test'], cwd: root } });
  });
});

test('only what is stale is done again', async () => {
  const { node, root, pinVitest } = smallCheckout();
  await node(START);
  const changes = [
    [() => writeFiles(root, { 'docs/guide.md': '' }), []],
    [() => writeFiles(root, { 'engine/api/router.ts': '// edited' }), ['Building']],
    [() => rmSync(join(root, 'engine/api/router.ts')), ['Building']],
    [() => rmSync(join(root, 'dist/preload'), { recursive: true }), ['Building']],
    [() => rmSync(join(root, 'node_modules/vitest')), ['Installing']],
    [() => pinVitest('2.0.0'), ['Installing', 'Building']],
  ];
  for (const [change, expected] of changes) {
    change();
    expect(steps(await node(START)), String(change)).toEqual(expected);
  }
});

describe('what cannot be put right is said plainly', () => {
  test('a failed install', async () => {
    const { node, root } = smallCheckout();
    writeFiles(root, { 'package-lock.json': '<<<<<<< HEAD' });
    const result = await node(START);
    expect(result).toMatchObject({ status: 3, stderr: expect.stringContaining('could not be installed') });
    expect(steps(result)).toEqual(['Installing']);
  });

  test('a failed build, which never starts the old one', async () => {
    const { node, root } = smallCheckout();
    await node(START);
    writeFiles(root, { 'engine/broken.ts': '' });
    const stderr = expect.stringMatching(/broken.ts does not compile.*The build failed/s);
    expect(await node(START)).toEqual({ status: 3, stderr, report: '' });
  });

  test('an old Node, before anything is installed', async () => {
    const { node, root, has } = smallCheckout();
    writeFiles(root, { 'old.cjs': `Object.defineProperty(process.versions, 'node', { value: '18.20.4' });` });
    const result = await node(['--require', './old.cjs', ...START]);
    expect(result).toMatchObject({ status: 3, stderr: expect.stringMatching(/needs Node 20.19.*18.20.4/) });
    expect(has('node_modules')).toBe(false);
    const versions = ['20.18.3', '20.19.0', '21.7.3', '22.11.0', '22.12.0', '24.0.0'];
    expect(versions.filter(isSupportedNode)).toEqual(['20.19.0', '22.12.0', '24.0.0']);
  });

  test('missing programs, which stop only CI', async () => {
    const { node } = smallCheckout();
    await node(START);
    const PATH = folderWith();
    writeFileSync(join(PATH, 'python3'), '#!/bin/sh\necho "Install the developer tools" >&2; exit 1', {
      mode: 0o755,
    });
    const stderr = expect.stringMatching(/python was not found.*Install.*\ngit was not found.*Install/);
    expect(await node(START, { env: { PATH } })).toMatchObject({ status: 0, stderr });
    expect(await node(['scripts/test.mjs'], { env: { PATH } })).toMatchObject({ status: 0, stderr });
    const inCi = await node(['scripts/test.mjs'], { env: { PATH, CI: 'true' } });
    expect(inCi).toMatchObject({ status: 3, report: '' });
  });
});
