import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Makes this executable run a script as Node does, also where it is Electron. */
export const AS_NODE = { ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' };

export interface Installed {
  name: string;
  version: string;
  folder: string;
  /** The script of its one command. */
  program: string;
}

/** A package that ships with Taskwright, as the module at `from` finds it. */
export function installed(name: string, from = import.meta.url): Installed {
  const manifest = createRequire(from).resolve(`${name}/package.json`);
  const { version, bin } = JSON.parse(readFileSync(manifest, 'utf8'));
  const folder = dirname(manifest);
  return { name, version, folder, program: join(folder, ...Object.values<string>(bin).slice(0, 1)) };
}
