import type { Settings } from '#shared/settings.ts';
import { findBubblewrap } from './bubblewrap.ts';
import type { Confinement, NoConfinement } from './confinement.ts';
import { findContainer } from './container.ts';

/** The confinement for Python: bubblewrap, or else a container, or why there is none. */
export async function findConfinement(settings: Settings): Promise<Confinement | NoConfinement> {
  const chosen = process.env.TASKWRIGHT_CONFINEMENT;
  if (chosen === 'container') {
    const container = await findContainer(settings);
    return 'start' in container ? container : { ...container, required: true };
  }
  const bubblewrap = await findBubblewrap();
  if ('start' in bubblewrap || chosen === 'none') return bubblewrap;
  const container = await findContainer(settings);
  if ('start' in container || process.platform !== 'linux') return container;
  return {
    reason: `${bubblewrap.reason} ${container.reason}`,
    remedy: `${bubblewrap.remedy} Or use a container: ${container.remedy}`,
  };
}
