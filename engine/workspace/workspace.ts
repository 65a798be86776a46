import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';
import { reapContainers } from '../containers/owned.ts';
import type { User } from '../settings/user.ts';
import { findAbove } from '../support/paths.ts';
import { readTyped } from '../support/text.ts';
import { readYaml } from '../support/yaml.ts';
import { Journal } from './journal.ts';
import { FORMAT, LOCAL, MARKER, OBJECTS } from './layout.ts';
import { ObjectStore } from './objects.ts';
import { Scratch } from './scratch.ts';
import { States } from './states.ts';
import { Tasks } from './tasks.ts';

const Marker = z.object({ format: z.int().positive() });

/** A folder of plain files holding states and tasks. */
export class Workspace {
  readonly root: string;
  readonly user: User;
  readonly scratch: Scratch;
  readonly objects: ObjectStore;
  readonly journal: Journal;
  readonly states: States;
  readonly tasks: Tasks;

  private constructor(root: string, user: User) {
    this.root = root;
    this.user = user;
    this.scratch = new Scratch(join(root, LOCAL));
    this.objects = new ObjectStore(join(root, OBJECTS), undefined, this.scratch.holds);
    this.journal = new Journal(root, this.scratch);
    this.states = new States(this);
    this.tasks = new Tasks(this, user.trust);
  }

  static async open(root: string, user: User): Promise<Workspace> {
    if (!isWorkspace(root)) {
      throw new TaskwrightError(
        'not-found',
        `${root} is not a workspace: it has no ${MARKER}. Choose another folder, or make one with "taskwright init".`,
      );
    }
    const marker = join(root, MARKER);
    const { format } = readYaml(readTyped(marker), marker, Marker);
    if (format > FORMAT) {
      throw new TaskwrightError(
        'bad-input',
        `${marker} has format ${format}, and this Taskwright reads up to ${FORMAT}. Update Taskwright.`,
      );
    }
    const workspace = new Workspace(realpathSync(root), user);
    if (workspace.scratch.reapDead()) await reapContainers();
    await workspace.journal.recover();
    return workspace;
  }

  close(): void {
    this.scratch.close();
  }
}

export const isWorkspace = (folder: string): boolean => existsSync(join(folder, MARKER));

/** The workspace that `folder` is in, if any. */
export const findWorkspace = (folder: string): string | undefined => findAbove(folder, MARKER);
