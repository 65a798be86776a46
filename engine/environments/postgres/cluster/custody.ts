import { TaskwrightError } from '#shared/errors.ts';
import { Config } from '../../../settings/config.ts';
import { type Bubblewrap, findBubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';
import type { NoConfinement } from '../../../verifiers/confinement/confinement.ts';

const NOBODY = 65534;

const HOW_TO_RUN_UNCONFINED =
  'Or, if you trust all the SQL that will run, let it run without confinement in Settings, or set TASKWRIGHT_UNCONFINED_SQL=1.';

/** How a server is kept from the user's files: by bubblewrap, or, with the user's leave, not at all. */
export type Custody = Bubblewrap | NoConfinement;

export interface Owner {
  uid: number;
  gid: number;
}

export async function findCustody(allowed = new Config().machine().sqlRunsUnconfined): Promise<Custody> {
  // Whatever confines the verifiers: a container cannot hold this machine's PostgreSQL.
  const found = await findBubblewrap();
  if ('wrap' in found || allowed) return found;
  throw new TaskwrightError(
    'missing',
    `SQL can read files and run programs, so PostgreSQL runs only inside bubblewrap. ${found.reason} ${found.remedy} ${HOW_TO_RUN_UNCONFINED}`,
  );
}

/** Whom the server runs as, if not the user. It refuses to be root, which bubblewrap hides from it. */
export const ownerOf = (custody: Custody): Owner | undefined =>
  'wrap' in custody || process.getuid?.() !== 0 ? undefined : { uid: NOBODY, gid: NOBODY };
