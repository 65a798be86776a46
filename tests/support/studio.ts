import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chromium, type Page, expect as playwrightExpect } from '@playwright/test';
import { onTestFinished } from 'vitest';
import { spawnCli } from './cli.ts';
import { folderWith } from './folders.ts';
import { programPath } from './programs.ts';

const PATIENCE_MS = 30_000;

/** A test ends before V8's optimising compilers have paid for themselves: they double what a page costs. */
const CHROMIUM_FLAGS = ['--js-flags=--no-turbofan --no-maglev --liftoff-only'];

/** Playwright's `expect`, whose assertions on a locator wait. */
export const expect = playwrightExpect.configure({ timeout: PATIENCE_MS });

export interface StudioOptions {
  /** Without one, the studio starts as it does for the first time. */
  workspace?: string;
  env?: Record<string, string>;
  colorScheme?: 'light' | 'dark';
  /** Starts another copy of the command line than the checkout's. */
  start?: typeof spawnCli;
}

export interface Studio {
  page: Page;
  url: string;
  /** An empty folder, which the studio runs in. */
  home: string;
  stopEngine(): Promise<void>;
}

/**
 * Starts the built studio, with settings of its own, and opens it in Chromium. Both end with the
 * test, which an error in the page fails.
 */
export async function openStudio({
  workspace,
  env,
  colorScheme,
  start = spawnCli,
}: StudioOptions = {}): Promise<Studio> {
  const home = folderWith();
  const args = [
    'studio',
    '--browser',
    '--no-open',
    '--json',
    ...(workspace ? ['--workspace', workspace] : []),
  ];
  const engine = start(args, { cwd: home, env: { TASKWRIGHT_CONFIG_DIR: folderWith(), ...env } });
  engine.stderr.pipe(process.stderr, { end: false });
  const exited = once(engine, 'exit');
  const stopEngine = async () => {
    engine.kill();
    await exited;
  };
  onTestFinished(stopEngine);

  const browser = await chromium.launch({ executablePath: programPath('chromium'), args: CHROMIUM_FLAGS });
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
