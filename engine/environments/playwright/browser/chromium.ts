import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { Finding, Settings } from '#shared/settings.ts';
import { askProgram, findOnPath } from '../../../support/programs.ts';
import { findBubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';

const HOW_TO_GET_CHROMIUM =
  'Install Chromium or Chrome, such as with "apt install chromium-headless-shell", or name its program in Settings.';

/** The headless shells come first: they cost less to start. */
const NAMES = [
  'chromium-headless-shell',
  'chrome-headless-shell',
  'chromium',
  'google-chrome',
  'google-chrome-stable',
  'chromium-browser',
];

const usualPlaces = ({ env } = process): string[] => [
  ...NAMES.map((name) => `/usr/bin/${name}`),
  '/opt/google/chrome/chrome',
  ...['Chromium', 'Google Chrome', 'Microsoft Edge'].flatMap((name) =>
    ['/', homedir()].map((home) => join(home, `Applications/${name}.app/Contents/MacOS/${name}`)),
  ),
  // Edge is a Chromium, and comes with Windows.
  ...['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'].flatMap((program) =>
    [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((folder) =>
      folder ? join(folder, program) : [],
    ),
  ),
];

export interface Chromium {
  program: string;
  version: string;
}

const versions = new Map<string, string>();

/** The one that the setting names, or else the first that is installed. */
export async function findChromium(setting: string): Promise<Chromium> {
  const places = setting
    ? [isAbsolute(setting) ? setting : findOnPath(setting)]
    : [...NAMES.map((name) => findOnPath(name)), ...usualPlaces()];
  const program = places.find((place) => place && existsSync(place));
  if (!program) {
    const lack = setting ? `There is no browser at ${setting}.` : 'No Chromium or Chrome was found.';
    throw new TaskwrightError('missing', `${lack} ${HOW_TO_GET_CHROMIUM}`);
  }
  const version = versions.get(program) ?? (await versionOf(program));
  versions.set(program, version);
  return { program, version };
}

async function versionOf(program: string): Promise<string> {
  // There, asking opens a window.
  if (process.platform === 'win32') return 'unknown';
  const said = await askProgram(program, ['--version']).catch(() => undefined);
  const version = said?.match(/\d+(\.\d+){3}/)?.[0];
  if (version) return version;
  throw new TaskwrightError('missing', `${program} does not run as a Chromium. ${HOW_TO_GET_CHROMIUM}`);
}

export async function diagnoseBrowser({ chromium }: Settings): Promise<Finding[]> {
  const name = 'Chromium';
  try {
    const { program, version } = await findChromium(chromium);
    const detail = 'wrap' in (await findBubblewrap()) ? program : `${program}, with no confinement`;
    return [{ name, ok: true, version, detail }];
  } catch (error) {
    const detail = describeError(error).message.replace(HOW_TO_GET_CHROMIUM, '').trim();
    const disables = 'Every call on a website, and so its validation and trials.';
    return [{ name, ok: false, detail, disables, remedy: HOW_TO_GET_CHROMIUM }];
  }
}
