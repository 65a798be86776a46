// Plays the desktop app for smoke.ts where there is no Electron: `node stand-in.mjs RESOURCES CHROMIUM`.
// It runs the packaged engine under Node, and Chromium as its window. There is no preload script: set SMOKE_STAND_IN.
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [resources, chromium, ...flags] = process.argv.slice(2);

const main = join(resources, 'app.asar.unpacked', 'dist', 'cli', 'main.js');
const engine = fork(main, ['studio', '--no-open', '--json'], { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
engine.on('message', ({ id }) => engine.send({ id, error: 'There is no keychain.' }));
const [line] = await once(createInterface(engine.stdout), 'line');

const headless = ['--headless', '--no-sandbox', '--window-size=1440,900', '--disable-background-networking'];
const window = spawn(chromium, [...headless, ...flags, JSON.parse(line).url], {
  stdio: 'inherit',
  detached: true,
});
// Debian's program is a script that starts the browser, so the whole group is ended.
process.once('SIGTERM', () => process.kill(-window.pid));
await once(window, 'exit');
engine.disconnect();
[process.exitCode] = await once(engine, 'exit');
