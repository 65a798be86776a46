import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Actor } from '#shared/actor.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { TaskId } from '#shared/names.ts';
import { type Report, saysTheSame } from '#shared/report.ts';
import type { StatePin } from '#shared/state.ts';
import { INSTRUCTION_FILE, VERIFIER_FILE } from '#shared/task.ts';
import { findEnvironment } from '../environments/registry.ts';
import { toJson } from '../support/json.ts';
import { childOf, parentOf } from '../support/paths.ts';
import { rename } from '../support/rename.ts';
import { errnoOf, ifPresent } from '../support/system-errors.ts';
import type { Trust } from '../verifiers/trust.ts';
import type { Write } from './journal.ts';
import { TASKS, taskFile } from './layout.ts';
import { expectOwn, planMark, planRelease } from './ownership.ts';
import { noTask, planChange, planCreation, planRestoring, type TaskChange } from './task-change.ts';
import { DETAILS_FILE, REPORT_FILE, readReport, readTaskFolder, type TaskFolder } from './task-folder.ts';
import { inTask } from './task-writes.ts';
import type { Workspace } from './workspace.ts';

/** A folder with any of these is a task. */
const MARKS = [DETAILS_FILE, INSTRUCTION_FILE, VERIFIER_FILE];

/** A folder that cannot be looked into counts as a broken task, and so hides no other. */
function isShut(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK | constants.X_OK);
    return false;
  } catch (error) {
    return errnoOf(error) === 'EACCES' && existsSync(folder);
  }
}

interface StateFacts {
  env?: string;
  problems: string[];
}

/** A change that came from someone else. `before` is the task that it was planned for, or none for a new one. */
export interface Arrival {
  id: string;
  before?: TaskFolder;
  change: TaskChange;
}

/** The workspace's tasks. Nothing is cached: the files are the truth. */
export class Tasks {
  readonly #workspace: Workspace;
  readonly #trust: Trust;

  constructor(workspace: Workspace, trust: Trust) {
    this.#trust = trust;
    this.#workspace = workspace;
  }

  pathOf(id: string): string {
    return join(this.#workspace.root, TASKS, id);
  }

  exists(id: string): boolean {
    const path = this.pathOf(id);
    return id !== '' && (MARKS.some((name) => existsSync(join(path, name))) || isShut(path));
  }

  ids(below = ''): string[] {
    const entries = ifPresent(() => readdirSync(this.pathOf(below), { withFileTypes: true })) ?? [];
    return entries
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
      .map((entry) => childOf(below, entry.name))
      .sort()
      .flatMap((id) => (this.exists(id) ? [id] : this.ids(id)));
  }

  /** The task that a path below `tasks/` lies in, if any. */
  owning(path: string): string | undefined {
    if (path === '') return undefined;
    return this.owning(parentOf(path)) ?? (this.exists(path) ? path : undefined);
  }

  /** A task that one with this id would lie inside, or hold. */
  nestedWith(id: string): string | undefined {
    return this.owning(id) ?? this.ids(id)[0];
  }

  list(): TaskFolder[] {
    return this.ids().map(this.reader());
  }

  /** For reading many tasks in one go: it reads each of their states once. */
  reader(): (id: string) => TaskFolder {
    const states = new Map<string, StateFacts>();
    return (id) => this.#read(id, states);
  }

  get(id: string): TaskFolder {
    this.expect(id);
    return this.#read(id);
  }

  expect(id: string): void {
    if (this.exists(id)) return;
    const ids = this.ids();
    const advice = ids.length > 0 ? `The workspace has ${sample(ids, 8)}.` : 'Make one first.';
    throw new TaskwrightError('not-found', `There is no task "${id}". ${advice}`);
  }

  create(id: string, change: TaskChange): Promise<TaskFolder> {
    return this.#commit(id, change, () => {
      this.checkFree(id);
      return planCreation(this.#workspace, id, change);
    });
  }

  update(id: string, change: TaskChange): Promise<TaskFolder> {
    return this.#commit(id, change, () => {
      const task = this.get(id);
      if (change.own) expectOwn(this.#workspace.root, task, change.by);
      if (change.expects && change.expects !== task.digest)
        throw new TaskwrightError(
          'conflict',
          `The task "${id}" was changed meanwhile. Look at it, and try again.`,
        );
      return planChange(this.#workspace, task, change);
    });
  }

  /** Makes all of the changes or none. Their code is not the user's, and so gains no trust. */
  async receive(arrivals: readonly Arrival[]): Promise<void> {
    await this.#workspace.journal.commit(() =>
      arrivals.flatMap(({ id, before, change }) => {
        if (!before) this.checkFree(id);
        else if (this.get(id).digest !== before.digest)
          throw new TaskwrightError(
            'conflict',
            `"${id}" was changed meanwhile. Nothing was saved: try again.`,
          );
        const writes = planChange(this.#workspace, before ?? noTask(this.#workspace, id, ''), change);
        return [...inTask(id, writes), ...planRelease(this.#workspace.root, id)];
      }),
    );
  }

  /** A person has decided something for the task, so it is no agent's own any more. */
  async release(id: string): Promise<void> {
    await this.#workspace.journal.commit(() => planRelease(this.#workspace.root, id));
  }

  restore(
    id: string,
    revisionId: string,
    scope: 'instruction' | 'everything',
    { by, own }: Pick<TaskChange, 'by' | 'own'>,
  ): Promise<TaskFolder> {
    return this.#commit(id, { by, own }, () => {
      const task = this.get(id);
      if (own) expectOwn(this.#workspace.root, task, by);
      return planRestoring(this.#workspace, task, { revision: revisionId, scope, by });
    });
  }

  /** Removes an agent's own draft, with one rename. */
  async discard(id: string, agent: Actor): Promise<void> {
    const { root, journal, scratch } = this.#workspace;
    using bin = scratch.temporary('discard');
    await journal.commit(() => {
      expectOwn(root, this.get(id), agent);
      rename(this.pathOf(id), join(bin.path, 'task'));
      return planRelease(root, id);
    });
  }

  /** The file stays as it is if it says the same, so that two people who validate a task do not conflict in git. */
  async saveReport(id: string, report: Report): Promise<void> {
    await this.#workspace.journal.commit(() =>
      this.exists(id) && !saysTheSame(readReport(this.pathOf(id)), report)
        ? [{ path: taskFile(id, REPORT_FILE), content: toJson(report) }]
        : [],
    );
  }

  /** Adds what the folder alone does not show. Many tasks share a state, which is read once. */
  #read(id: string, states = new Map<string, StateFacts>()): TaskFolder {
    const task = readTaskFolder(id, this.pathOf(id));
    const misnamed = TaskId.safeParse(id).error?.issues[0];
    if (misnamed) task.problems.push(`${misnamed.message} Rename its folder.`);
    if (task.state) {
      const key = `${task.state.name}@${task.state.digest}`;
      const facts = states.get(key) ?? this.#factsOf(task.state);
      states.set(key, facts);
      task.env = facts.env ?? task.env;
      task.problems.push(...facts.problems);
    }
    if (task.env && !findEnvironment(task.env))
      task.lacks.unshift(`the ${task.env} environment, which this Taskwright does not have`);
    return task;
  }

  #factsOf(state: StatePin): StateFacts {
    try {
      return { env: this.#workspace.states.get(state).env, problems: [] };
    } catch (error) {
      return { problems: [describeError(error).message] };
    }
  }

  async #commit(id: string, { by, own, files = [] }: TaskChange, plan: () => Write[]): Promise<TaskFolder> {
    if (!own) this.#trust.noteWrites(files);
    await this.#workspace.journal.commit(() => {
      const writes = plan();
      if (writes.length === 0) return [];
      const ownership = own
        ? [planMark(readTaskFolder(id, this.pathOf(id)), by, writes)]
        : planRelease(this.#workspace.root, id);
      return [...inTask(id, writes), ...ownership];
    });
    return this.get(id);
  }

  /** Refuses an id that a new task cannot have. */
  checkFree(id: string): void {
    if (this.exists(id)) {
      throw new TaskwrightError(
        'conflict',
        `The task "${id}" already exists. Choose another id, or edit that task.`,
      );
    }
    const other = this.nestedWith(id);
    if (other) {
      throw new TaskwrightError(
        'conflict',
        `"${id}" and the task "${other}" would lie one inside the other. Choose another id.`,
      );
    }
  }
}
