import { readdirSync, readFileSync } from 'node:fs';

/** The ids of the processes whose command line holds `text`, which must be a test's own. */
export function processesWith(text) {
  const lineOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid) && lineOf(pid).includes(text))
    .map(Number);
}
