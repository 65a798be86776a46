import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Bubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';
import { assetPath } from '../../assets.ts';
import { AS_NODE, installed } from '../../bundled-server.ts';
import type { ServerProgram } from '../../server-spec.ts';

const PACKAGE = '@playwright/mcp';
/** What a browser reads outside its own folder. */
const SHARED = ['/etc/fonts', '/var/cache/fontconfig', '/etc/chromium.d'];

/** What a host runs, and in what. */
export interface Launch {
  /** With no browser installed, it can still list its tools. */
  chromium: string | undefined;
  confinement: Bubblewrap | undefined;
}

export function serverVersion(): { name: string; version: string } {
  const { name, version } = installed(PACKAGE);
  return { name, version };
}

/** The command for `assets/browser/host.cjs`. `front` is its only way out, and `folder` is its own. */
export function hostProgram({ chromium, confinement }: Launch, front: string, folder: string): ServerProgram {
  const server = installed(PACKAGE).folder;
  const own = (name: string): string => installed(name, join(server, 'index.js')).folder;
  const packages = {
    [PACKAGE]: server,
    playwright: own('playwright'),
    'playwright-core': own('playwright-core'),
  };
  const scripts = assetPath('playwright', 'browser');
  const executablePath = chromium && realpathSync(chromium);
  // MCPMark turns Chromium's own sandbox off. On Linux it needs the namespaces that bubblewrap would.
  const chromiumSandbox = process.platform !== 'linux';
  const options = JSON.stringify({ packages, executablePath, front, chromiumSandbox });
  const words = [process.execPath, join(scripts, 'host.cjs'), options];
  const programs = [process.execPath, ...(executablePath ? [executablePath] : [])].map(withItsFiles);
  const readable = [...SHARED, ...programs, ...Object.values(packages), scripts];
  const [command = '', ...args] =
    confinement?.wrap(words, { readable, writable: [], sockets: [front], cwd: '/' }) ?? words;
  const temporary = confinement ? '/tmp' : folder;
  const env = {
    ...{ HOME: temporary, TMPDIR: temporary, TEMP: temporary, TMP: temporary },
    ...AS_NODE,
  };
  return { ...serverVersion(), command, args, env, cwd: folder };
}

/** All that a confined Chromium must be able to read. */
export const filesOfBrowser = (program: string): string[] => [...SHARED, withItsFiles(program)];

/** Chromium and Electron need their folder. Any other folder could hold the user's files. */
const withItsFiles = (program: string): string =>
  existsSync(join(dirname(program), 'icudtl.dat')) ? dirname(program) : program;
