import { findBubblewrap } from './bubblewrap.ts';
import type { Confinement, NoConfinement } from './confinement.ts';

let found: Confinement | undefined;

/** The confinement that works on this machine, or why there is none. */
export async function findConfinement(): Promise<Confinement | NoConfinement> {
  if (process.env.TASKWRIGHT_CONFINEMENT === 'none') {
    return { reason: 'TASKWRIGHT_CONFINEMENT turns it off.', remedy: 'Unset that variable.' };
  }
  const result = found ?? (await findBubblewrap());
  if ('wrap' in result) found = result;
  return result;
}
