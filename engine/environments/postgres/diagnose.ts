import { describeError } from '#shared/errors.ts';
import type { Finding, Settings } from '#shared/settings.ts';
import { findClock } from './cluster/clock.ts';
import { findCustody } from './cluster/custody.ts';
import { findPostgres, HOW_TO_GET_POSTGRES } from './cluster/installation.ts';

const DATABASES = 'Capturing databases, and every sandbox, validation and trial on one.';

export async function diagnosePostgres(settings: Settings): Promise<Finding[]> {
  const name = 'PostgreSQL';
  try {
    const { bin, version } = await findPostgres(settings.postgres);
    const custody = await findCustody(settings.sqlRunsUnconfined);
    const detail = 'wrap' in custody ? bin : `${bin}, with no confinement`;
    return [{ name, ok: true, version, detail }, await clock()];
  } catch (error) {
    const { message } = describeError(error);
    const detail = message.replace(HOW_TO_GET_POSTGRES, '').trim();
    const remedy = detail === message ? undefined : HOW_TO_GET_POSTGRES;
    return [{ name, ok: false, detail, disables: DATABASES, remedy }];
  }
}

async function clock(): Promise<Finding> {
  const { lack } = await findClock();
  const name = 'libfaketime';
  if (!lack) return { name, ok: true, detail: "shifts a database's clock" };
  const disables = "Replaying a database's solution a year on, which finds checks that depend on the date.";
  return { name, ok: false, detail: 'libfaketime was not found.', disables, remedy: lack };
}
