import type { Exported } from '#shared/api/exchange.ts';
import type { Job } from '../support/job.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** A layout that another tool reads. */
export interface Format {
  readonly name: string;
  /** Writes the tasks into `out`, or refuses before it writes anything. */
  write(tasks: readonly TaskFolder[], out: string, workspace: Workspace, job: Job): Promise<Exported[]>;
}
