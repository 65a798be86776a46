import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, writeFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { ROOT, smallCheckout } from './checkout.ts';

const { version } = JSON.parse(readFileSync(join(ROOT, 'node_modules/electron/package.json'), 'utf8'));

/** A checkout with Electron's real installer, which downloads from a mirror on loopback. */
async function withMirror(respond) {
  const requests = [];
  const mirror = createServer((request, response) => {
    requests.push(request.url);
    respond(response);
  }).listen(0, '127.0.0.1');
  await once(mirror, 'listening');
  onTestFinished(() => mirror.close().closeAllConnections());

  const checkout = smallCheckout();
  await checkout.node(['scripts/start.mjs', '--browser']);
  for (const file of ['install.js', 'package.json', 'checksums.json']) {
    cpSync(join(ROOT, 'node_modules/electron', file), join(checkout.root, 'node_modules/electron', file));
  }
  symlinkSync(join(ROOT, 'node_modules'), join(checkout.root, 'node_modules/electron/node_modules'));

  // The display is named only so that a window is wanted. Nothing here opens one.
  const env = {
    DISPLAY: 'none',
    ELECTRON_MIRROR: `http://127.0.0.1:${mirror.address().port}/`,
    electron_config_cache: folderWith(),
  };
  const start = (...args) => checkout.node(['scripts/start.mjs', ...args], { env });
  return { ...checkout, env, requests, start };
}

const refuse = (response) => response.writeHead(403).end();

describe("Electron's binary", () => {
  test.skipIf(lacks('zip'))('is downloaded once, and the window is then asked for', async () => {
    const folder = folderWith();
    for (const file of ['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron']) {
      writeFiles(folder, { [file]: '' });
    }
    const zip = execFileSync('zip', ['-qr', '-', '.'], { cwd: folder });
    const { root, start, requests, has } = await withMirror((response) => response.end(zip));
    const name = `electron-v${version}-${process.platform}-${process.arch}.zip`;
    const checksums = { [name]: createHash('sha256').update(zip).digest('hex') };
    writeFiles(root, { 'node_modules/electron/checksums.json': JSON.stringify(checksums) });

    expect((await start()).report.args).toEqual(['studio']);
    expect(has('node_modules/electron/path.txt')).toBe(true);
    expect((await start()).stderr).not.toContain('Electron');
    expect(requests).toEqual([`/v${version}/${name}`]);
  });

  test('when refused, gives way to a browser tab with the reason, and is not asked for again', async () => {
    const { start, requests } = await withMirror(refuse);
    for (const result of [await start(), await start()]) {
      expect(result.report.args).toEqual(['studio', '--browser']);
      expect(result.stderr).toMatch(/could not be downloaded \(.*403.*install-electron.*browser tab/);
    }
    expect(requests).toHaveLength(1);
  });

  test('is given up on when the download hangs', async () => {
    const { node, env } = await withMirror(() => {});
    const script = `import('./scripts/setup/electron-binary.mjs').then((m) => console.error(m.fetchElectron(1)))`;
    expect((await node(['-e', script], { env })).stderr).toContain('it took more than 1 s');
  });

  test('is not fetched when no window is wanted', async () => {
    const { start, requests } = await withMirror(refuse);
    expect((await start('--no-open')).report.args).toEqual(['studio', '--no-open']);
    expect((await start('--browser')).report.args).toEqual(['studio', '--browser']);
    expect(requests).toEqual([]);
  });
});
