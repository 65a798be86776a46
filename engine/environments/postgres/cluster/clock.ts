import { existsSync, readdirSync } from 'node:fs';
import { TaskwrightError } from '#shared/errors.ts';
import { ifPresent } from '../../../support/system-errors.ts';
import type { Clock } from '../../environment.ts';

const LIBRARY = 'faketime/libfaketime.so.1';
const LACK =
  "The server's clock can be shifted only on Linux, with libfaketime. " +
  'Install it, such as with "apt install libfaketime".';

/** Only in folders that a confined server can read. Debian's is named after the processor. */
function findLibrary(): string | undefined {
  if (process.platform !== 'linux') return undefined;
  const debian = (ifPresent(() => readdirSync('/usr/lib')) ?? []).filter((name) => name.includes('-linux-'));
  return [...debian.map((name) => `/usr/lib/${name}`), '/usr/lib64', '/usr/lib', '/usr/local/lib']
    .map((folder) => `${folder}/${LIBRARY}`)
    .find(existsSync);
}

export const findClock = async (): Promise<Clock> => (findLibrary() ? {} : { lack: LACK });

/**
 * The variables that make a program's clock run so many seconds ahead. A signal that ends a wait sees the true
 * time, so the server's own timeouts do not end a sleep or a wait for a lock. Cancelling does.
 */
export function shiftedClock(seconds: number): Record<string, string> {
  if (seconds === 0) return {};
  const library = findLibrary();
  if (!library) throw new TaskwrightError('missing', LACK);
  return {
    LD_PRELOAD: library,
    FAKETIME: `${seconds > 0 ? '+' : ''}${Math.round(seconds)}`,
    // Durations and the ages of files stay true.
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    NO_FAKE_STAT: '1',
  };
}
