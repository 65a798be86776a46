import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createPackageWithOptions } from '@electron/asar';
import { FuseV1Options } from '@electron/fuses';
import { expect, test } from 'vitest';
import config from '../../forge.config.ts';
import { folderWith, writeFiles } from '../support/folders.ts';
import { freshElectron, pretendPlatform } from './harness.ts';

test('the fuses keep what the engine needs, and close the rest', () => {
  expect(config.plugins[0].fusesConfig).toMatchObject({
    strictlyRequireAllFuses: true,
    [FuseV1Options.RunAsNode]: true,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: true,
    [FuseV1Options.EnableNodeCliInspectArguments]: false,
    [FuseV1Options.OnlyLoadAppFromAsar]: true,
    [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: true,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: false,
  });
});

test('the package holds the build and its data, and no source', () => {
  const shipped = [
    '',
    '/package.json',
    '/dist/cli/main.js',
    '/engine/environments/github',
    '/engine/environments/github/assets/solver.md',
    '/task-library/.gitattributes',
    '/node_modules/zod',
  ];
  const leftOut = [
    '/engine/engine.ts',
    '/engine/environments/github/git',
    '/engine/environments/github/assets/__pycache__',
    '/tests',
    '/.cache',
    '/.git',
    '/.env',
    '/out',
    '/node_modules/.vite',
    '/templates/python/__pycache__',
    '/task-library/.taskwright',
  ];
  expect([...shipped, ...leftOut].filter(config.packagerConfig.ignore)).toEqual(leftOut);
});

test('all but the shell is unpacked, dot-directories included', async () => {
  const unpacked = [
    'dist/cli/assets/studio.js',
    'dist/cli/main.js',
    'dist/renderer/index.html',
    'dist/servers/filesystem-1.0/index.js',
    'engine/environments/github/assets/solver.md',
    'node_modules/@modelcontextprotocol/server-filesystem/dist/index.js',
    'node_modules/@notionhq/notion-mcp-server/bin/cli.mjs',
    'package.json',
    'task-library/states/.hidden/.notes/a.txt',
    'templates/verifiers/verify.py',
  ];
  const project = folderWith();
  for (const file of [...unpacked, 'dist/electron/main.js', 'dist/preload/preload.cjs']) {
    writeFiles(project, { [file]: file });
  }
  const archive = join(folderWith(), 'app.asar');
  await createPackageWithOptions(project, archive, config.packagerConfig.asar);

  const found = readdirSync(`${archive}.unpacked`, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(`${archive}.unpacked`, join(entry.parentPath, entry.name)));
  expect(found.sort()).toEqual(unpacked);
});

test('every system has its installers and its icon', () => {
  const makers = (system) =>
    config.makers.filter(({ platforms }) => platforms.includes(system)).map(({ name }) => name);
  expect(['darwin', 'win32', 'linux'].map(makers)).toEqual([['dmg', 'zip'], ['squirrel'], ['deb', 'rpm']]);
  for (const [ending, mark] of Object.entries({ icns: 'icns', ico: '\0\0\x01\0', png: '\x89PNG' })) {
    expect(readFileSync(`${config.packagerConfig.icon}.${ending}`, 'latin1').slice(0, 4)).toBe(mark);
  }
});

test.skipIf(process.platform === 'win32').for([
  ['--squirrel-install', true, '--createShortcut Taskwright.exe\n'],
  ['--squirrel-updated', true, '--createShortcut Taskwright.exe\n'],
  ['--squirrel-uninstall', true, '--removeShortcut Taskwright.exe\n'],
  ['--squirrel-obsolete', true, false],
  ['--squirrel-firstrun', false, false],
])("at the Windows installer's %s, the app quits: %s", async ([event, quits, asked]) => {
  const root = folderWith({ 'Update.exe': '#!/bin/sh\necho "$@" > "$0.asked"' });
  chmodSync(join(root, 'Update.exe'), 0o755);
  const { app } = await freshElectron();
  const { answerInstaller } = await import('../../electron/squirrel.ts');
  pretendPlatform('win32');
  expect(answerInstaller([event, '0.1.0'], join(root, 'app-0.1.0', 'Taskwright.exe'))).toBe(quits);
  expect(app.exit.mock.calls).toEqual(quits ? [[0]] : []);
  const record = join(root, 'Update.exe.asked');
  expect(existsSync(record) && readFileSync(record, 'utf8')).toBe(asked);
});
