import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { type Browser, chromium, type Page } from '@playwright/test';
import { describeMissing, findProgram } from '../../scripts/setup/programs.mjs';
import { CLI } from './commands.ts';

export function launchBrowser(): Promise<Browser> {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new Error(describeMissing('chromium', 'the studio cannot be measured'));
  return chromium.launch({ executablePath });
}

/** In a context of its own, so with nothing cached. */
export const newPage = (browser: Browser): Promise<Page> =>
  browser.newPage({ viewport: { width: 1440, height: 900 } });

export interface Server extends AsyncDisposable {
  url: string;
}

/** Starts a Node program that prints its address as `taskwright studio --json` does. */
export async function serve(...args: string[]): Promise<Server> {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const url: string | undefined = line && JSON.parse(line).url;
  if (!url) throw new Error(`The server did not start: ${line}`);
  return {
    url,
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
    },
  };
}

export const serveStudio = (workspace: string): Promise<Server> =>
  serve(CLI, 'studio', '--no-open', '--json', '--workspace', workspace);

export async function openFirstTask(page: Page): Promise<void> {
  await page.getByRole('listbox', { name: 'Tasks' }).getByRole('option').first().click();
}
