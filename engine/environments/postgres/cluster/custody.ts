import { TaskwrightError } from '#shared/errors.ts';
import { Config } from '../../../settings/config.ts';
import { findBubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';
import type { Confinement, NoConfinement } from '../../../verifiers/confinement/confinement.ts';

const NOBODY = 65534;

const HOW_TO_RUN_UNCONFINED =
  'Or, if you trust all the SQL that will run, let it run without confinement in Settings, or set TASKWRIGHT_UNCONFINED_SQL=1.';

/** How a server is kept from the user's files: by bubblewrap, or, with the user's leave, not at all. */
export type Custody = Confinement | NoConfinement;

export interface Owner {
  uid: number;
  gid: number;
}

export async function findCustody(allowed = new Config().machine().sqlRunsUnconfined): Promise<Custody> {
  const found = await bubblewrap();
  if ('wrap' in found || allowed) return found;
  throw new TaskwrightError(
    'missing',
    `SQL can read files and run programs, so PostgreSQL runs only inside bubblewrap. ${found.reason} ${found.remedy} ${HOW_TO_RUN_UNCONFINED}`,
  );
}

let working: Confinement | undefined;

/** Whatever confines the verifiers: a container cannot hold this machine's PostgreSQL. */
async function bubblewrap(): Promise<Custody> {
  if (process.env.TASKWRIGHT_CONFINEMENT === 'none')
    return { reason: 'TASKWRIGHT_CONFINEMENT turns it off.', remedy: 'Unset that variable.' };
  const found = working ?? (await findBubblewrap());
  if ('wrap' in found) working = found;
  return found;
}

/** Whom the server runs as, if not the user. It refuses to be root, which bubblewrap hides from it. */
export const ownerOf = (custody: Custody): Owner | undefined =>
  'wrap' in custody || process.getuid?.() !== 0 ? undefined : { uid: NOBODY, gid: NOBODY };
