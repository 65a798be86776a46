import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Fills a hidden folder beside `path` and then swaps it in, so that nobody meets half of it. */
export async function replaceFolder(
  path: string,
  fill: (folder: string) => Promise<void> | void,
): Promise<void> {
  const beside = (suffix: string): string => join(dirname(path), `.${basename(path)}.${suffix}`);
  const [incoming, outgoing] = [beside('new'), beside('old')];
  const clear = (): void => {
    for (const folder of [incoming, outgoing]) rmSync(folder, { recursive: true, force: true });
  };
  clear();
  try {
    mkdirSync(incoming, { recursive: true });
    await fill(incoming);
    if (existsSync(path)) renameSync(path, outgoing);
    renameSync(incoming, path);
  } finally {
    clear();
  }
}
