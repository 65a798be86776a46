import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, type Page, expect as playwrightExpect } from '@playwright/test';
import { onTestFinished } from 'vitest';
import { programPath } from './programs.ts';

const CLI = join(import.meta.dirname, '../../dist/cli/main.js');
const PATIENCE_MS = 30_000;

/** Playwright's `expect`, whose assertions on a locator wait. */
export const expect = playwrightExpect.configure({ timeout: PATIENCE_MS });

export interface StudioOptions {
  /** Without one, the studio starts as it does for the first time. */
  workspace?: string;
  env?: Record<string, string>;
  colorScheme?: 'light' | 'dark';
}

export interface Studio {
  page: Page;
  url: string;
  /** The studio's home folder, which also holds its settings. It starts empty. */
  home: string;
  stopEngine(): Promise<void>;
}

/** Starts the built studio and opens it in Chromium. Both end with the test, which a page error fails. */
export async function openStudio({ workspace, env, colorScheme }: StudioOptions = {}): Promise<Studio> {
  if (!existsSync(CLI)) throw new Error('The studio is not built: run `npm run build`.');
  const home = mkdtempSync(join(tmpdir(), 'taskwright-home-'));
  const args = [
    'studio',
    '--browser',
    '--no-open',
    '--json',
    ...(workspace ? ['--workspace', workspace] : []),
  ];
  const engine = spawn(process.execPath, [CLI, ...args], {
    cwd: home,
    env: { ...process.env, TASKWRIGHT_CONFIG_DIR: join(home, '.config'), ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(engine, 'exit');
  const stopEngine = async () => {
    engine.kill();
    await exited;
  };
  onTestFinished(async () => {
    await stopEngine();
    rmSync(home, { recursive: true, force: true });
  });

  const browser = await chromium.launch({ executablePath: programPath('chromium') });
  const errors: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(errors, 'errors in the page').toEqual([]);
  });

  const { value: line } = await createInterface(engine.stdout)[Symbol.asyncIterator]().next();
  const url = line && JSON.parse(line).url;
  if (!url) throw new Error(`The studio did not start: ${line}`);

  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) errors.push(message.text());
  });
  await page.goto(url);
  return { page, url, home, stopEngine };
}

/** From the task list. */
export async function openTask(page: Page, titleOrId: string): Promise<void> {
  await page.getByRole('listbox', { name: 'Tasks' }).getByRole('option', { name: titleOrId }).click();
}

export async function goToStage(page: Page, stage: string): Promise<void> {
  await page.getByRole('navigation', { name: 'Stages' }).getByRole('button', { name: stage }).click();
}

/** The Monaco editor with this label. Its text is that of the lines in sight. */
export function editorOf(page: Page, label: string) {
  return page
    .locator('.monaco-editor', { has: page.getByRole('textbox', { name: label }) })
    .locator('.view-lines');
}

/** Pastes over an editor's text, since typed text would be indented and have its brackets closed. */
export async function fillEditor(page: Page, label: string, text: string): Promise<void> {
  await editorOf(page, label).click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}
