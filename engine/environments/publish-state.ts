import { TaskwrightError } from '#shared/errors.ts';
import type { StateRef } from '#shared/state.ts';
import type { Job } from '../support/job.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Publication } from './environment.ts';
import { environmentOf } from './registry.ts';

/** Only reads the user's account, until `create` is called. */
export function preparePublication(
  { state, to }: { state: StateRef; to: string },
  workspace: Workspace,
  job: Job,
): Promise<Publication> {
  const snapshot = workspace.states.snapshot(state);
  const { publish } = environmentOf(snapshot.env);
  if (publish)
    return publish(snapshot, to, {
      secret: workspace.user.secret,
      scratch: workspace.scratch,
      job,
    });
  throw new TaskwrightError(
    'bad-input',
    `"${state.name}" is a ${snapshot.env} state, which cannot be published. Write it out with "state restore".`,
  );
}
