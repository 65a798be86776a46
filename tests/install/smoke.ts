// Takes an installed app through a first start: `node tests/install/smoke.ts PROGRAM [ARGUMENT...]`.
// The fuses turn Node's inspector off, which Playwright's Electron launcher needs. Chromium's own port stays.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, expect as playwrightExpect } from '@playwright/test';

const PATIENCE_MS = 120_000;
const TASK = 'Update the allergens';
const expect = playwrightExpect.configure({ timeout: PATIENCE_MS });

const [program, ...args] = process.argv.slice(2);
if (!program) throw new Error('Name the program to start.');

const home = mkdtempSync(join(tmpdir(), 'taskwright-smoke-'));
const app = spawn(program, [...args, '--remote-debugging-port=0', `--user-data-dir=${join(home, 'data')}`], {
  cwd: home,
  env: { ...process.env, TASKWRIGHT_CONFIG_DIR: join(home, 'config') },
  stdio: ['ignore', 'inherit', 'pipe'],
});
let address: string | undefined;
createInterface(app.stderr).on('line', (line) => {
  console.error(line);
  address ??= /^DevTools listening on (ws:\S+)/.exec(line)?.[1];
});
await once(app, 'spawn');

try {
  await expect.poll(() => address ?? app.exitCode ?? app.signalCode, 'the app starts').not.toBeNull();
  if (!address) throw new Error(`The app ended with ${app.exitCode ?? app.signalCode}.`);
  const browser = await chromium.connectOverCDP(address);
  const studio = () =>
    browser
      .contexts()
      .flatMap((context) => context.pages())
      .find((page) => page.url().startsWith('http://127.0.0.1:'));
  await expect.poll(() => Boolean(studio()), 'a window shows the studio').toBe(true);
  const page = studio();
  await firstStart(page).finally(async () => {
    if (process.env.SMOKE_SCREENSHOT) await page.screenshot({ path: process.env.SMOKE_SCREENSHOT });
  });

  const { origin } = new URL(page.url());
  // The app may be gone before it answers.
  void (await browser.newBrowserCDPSession()).send('Browser.close').catch(() => {});
  await expect.poll(() => app.exitCode ?? app.signalCode, 'the app quits').toBe(0);
  await expect(fetch(origin), 'the engine has ended with it').rejects.toThrow();
  console.log(`Opened the starter workspace, validated "${TASK}", and quit.`);
} finally {
  app.kill();
  app.stderr.destroy();
}
rmSync(home, { recursive: true, force: true, maxRetries: 5 });

async function firstStart(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(PATIENCE_MS);

  await page.getByRole('textbox', { name: 'Folder' }).fill(join(home, 'starter'));
  const globals = await page.evaluate(() => [typeof globalThis.taskwrightShell, typeof globalThis.require]);
  const bridge = process.env.SMOKE_STAND_IN ? 'undefined' : 'object';
  expect(globals, 'the page has the preload script, and no Node').toEqual([bridge, 'undefined']);

  await page.getByRole('button', { name: 'Create workspace' }).click();
  await page.getByRole('searchbox', { name: 'Search tasks' }).fill(TASK);
  await page.getByRole('listbox', { name: 'Tasks' }).getByRole('option', { name: TASK }).click();
  await page.getByRole('navigation', { name: 'Stages' }).getByRole('button', { name: 'Verify' }).click();
  await page.getByRole('button', { name: 'verify.py' }).click();
  await expect(page.locator('.monaco-editor .view-line').first()).toBeVisible();

  // The task arrives with a report, which an equal one would not replace.
  const report = join(home, 'starter', 'tasks', 'update-the-allergens', 'report.json');
  rmSync(report);
  await page
    .getByRole('button', { name: /^Validate/ })
    .first()
    .click();
  await expect.poll(() => existsSync(report), 'the task is validated again').toBe(true);
  expect(JSON.parse(readFileSync(report, 'utf8'))).toMatchObject({ valid: true });
  await expect(page.getByRole('option', { name: 'rejects-wrong: pass' })).toBeVisible();
  expect(errors, 'errors in the page').toEqual([]);
}
