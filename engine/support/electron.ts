import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Looks at Electron's files, because importing its package would start a download. */
export function findElectron(): { binary: string } | { reason: string; remedy: string } {
  if (process.versions.electron) return { binary: process.execPath };
  const binary = installedBinary();
  if (!binary) {
    return {
      reason: "Electron's binary is not installed.",
      remedy: 'In a checkout, run "npx install-electron".',
    };
  }
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return { reason: 'There is no display to open a window on.', remedy: 'Start the studio from a desktop.' };
  }
  return { binary };
}

function installedBinary(): string | undefined {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
    const binary = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8').trim());
    return existsSync(binary) ? binary : undefined;
  } catch {
    return undefined;
  }
}
