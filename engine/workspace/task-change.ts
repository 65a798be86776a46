import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '#shared/actor.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { StatePin } from '#shared/state.ts';
import type { Origin, StaleAnswer, TaskDetails } from '#shared/task.ts';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { planPins } from '../requirements/plan-pins.ts';
import { sha256 } from '../support/hash.ts';
import { ifPresent } from '../support/system-errors.ts';
import { decodeTyped } from '../support/text.ts';
import { parseYaml } from '../support/yaml.ts';
import type { Write } from './journal.ts';
import { planRevision, readRevisions } from './revisions.ts';
import {
  DETAILS_FILE,
  defaultDetails,
  digestOf,
  isTaskFile,
  type TaskFiles,
  type TaskFolder,
} from './task-folder.ts';
import { replacing } from './task-writes.ts';
import type { Workspace } from './workspace.ts';

export interface TaskChange {
  by: Actor;
  /** An agent changes a draft of its own, and no person has seen the change. */
  own?: boolean;
  /** The digest that the task must still have. */
  expects?: string;
  /** Null leaves the task without one. */
  state?: StatePin | null;
  /** Null removes a key. */
  details?: Partial<TaskDetails> & {
    createdAt?: string;
    verifierTimeoutSeconds?: number;
    origin?: Origin;
    staleAnswer?: StaleAnswer | null;
  };
  /** With paths from the task's folder. */
  files?: Write[];
  /** Keeps the task as a revision. */
  reason?: string;
}

type Before = Pick<TaskFolder, 'path' | 'state' | 'files' | 'author'>;

/** The writes that a change takes, with paths from the task's folder. */
export function planChange(workspace: Workspace, before: Before, change: TaskChange): Write[] {
  const given = change.files ?? [];
  const files = [...given, ...planPins(before.files, withWrites(before.files, given))];
  const after = withWrites(before.files, files);
  return [
    ...planDetails(before.path, { ...change.details, state: change.state }),
    ...files,
    ...planHistory(workspace, before, after, change),
  ];
}

/** What a new task is changed from. */
export const noTask = ({ tasks }: Workspace, id: string, author: string): Before => ({
  path: tasks.pathOf(id),
  files: new Map(),
  author,
});

export function planCreation(workspace: Workspace, id: string, change: TaskChange): Write[] {
  const details = {
    ...defaultDetails(id, change.state ?? undefined),
    author: change.by.name,
    ...change.details,
    createdAt: new Date().toISOString().slice(0, 10),
  };
  const files = change.files ?? [];
  const blank = files.some(({ path }) => path === INSTRUCTION_FILE)
    ? []
    : [{ path: INSTRUCTION_FILE, content: '' }];
  return planChange(workspace, noTask(workspace, id, details.author), {
    ...change,
    reason: 'Created',
    details,
    files: [...blank, ...files],
  });
}

export function planRestoring(
  workspace: Workspace,
  task: TaskFolder,
  { revision: id, scope, by }: { revision: string; scope: 'instruction' | 'everything'; by: Actor },
): Write[] {
  const revision = readRevisions(task.path).find((candidate) => candidate.id === id);
  if (!revision) throw new TaskwrightError('not-found', `The task "${task.id}" has no revision "${id}".`);
  const everything = scope === 'everything';
  const names = everything
    ? new Set([...task.files.keys(), ...Object.keys(revision.files)])
    : [INSTRUCTION_FILE];
  const files = [...names].map((path) => {
    const hash = revision.files[path];
    return replacing(task.files, path, hash ? workspace.objects.read(hash) : null);
  });
  const reason = `Restored ${everything ? '' : 'the instruction of '}revision ${revision.number}`;
  return planChange(workspace, task, { by, files, reason, state: everything ? revision.state : undefined });
}

export function withWrites(files: TaskFiles, writes: Write[]): TaskFiles {
  const result = new Map(files);
  for (const [index, { path, content }] of writes.entries()) {
    if (!isTaskFile(path)) {
      throw new TaskwrightError(
        'bad-input',
        `"${path}" cannot be one of a task's files. Choose another name.`,
      );
    }
    if (writes.findIndex((write) => write.path === path) !== index) {
      throw new TaskwrightError('bad-input', `${path} is given twice. Give it once.`);
    }
    if (content === null) result.delete(path);
    else result.set(path, Buffer.from(content));
  }
  return result;
}

/** Edits the YAML in place, so that comments and keys that we do not know stay. */
export function planDetails(taskPath: string, values: Record<string, unknown>): Write[] {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  if (given.length === 0) return [];
  const bytes = ifPresent(() => readFileSync(join(taskPath, DETAILS_FILE)));
  const { document, value } = parseYaml(bytes ? decodeTyped(bytes, DETAILS_FILE) : '', DETAILS_FILE);
  if (typeof value !== 'object' || Array.isArray(value)) {
    throw new TaskwrightError(
      'bad-input',
      `${DETAILS_FILE} must hold keys and values. Mend it and try again.`,
    );
  }
  const current: Record<string, unknown> = { ...value };
  const changed = given.filter(([key, wanted]) => !isDeepStrictEqual(current[key] ?? null, wanted));
  if (changed.length === 0) return [];
  for (const [key, wanted] of changed) {
    if (wanted === null) document.delete(key);
    else document.set(key, wanted);
  }
  const content = document.toString({ lineWidth: 0 });
  return [{ path: DETAILS_FILE, content, replaces: bytes ? sha256(bytes) : null }];
}

export function planHistory(
  workspace: Workspace,
  before: Before,
  files: TaskFiles,
  change: TaskChange,
): Write[] {
  const { by, reason } = change;
  if (!reason) return [];
  const history = readRevisions(before.path);
  const state = change.state === null ? undefined : (change.state ?? before.state);
  const [was, now] = [digestOf(before.state, before.files), digestOf(state, files)];
  const writes: Write[] = [];
  const next = (): number => (history.at(-1)?.number ?? 0) + writes.length + 1;

  if (was !== now && hasContent(before.files) && !history.some((revision) => revision.digest === was)) {
    const author: Actor = by.kind === 'person' ? by : { kind: 'person', name: before.author };
    writes.push(planRevision(workspace, { ...before, number: next(), by: author, reason: 'Edited' }));
  }
  if (hasContent(files) && (writes.length > 0 || history.at(-1)?.digest !== now)) {
    writes.push(planRevision(workspace, { number: next(), by, reason, state, files }));
  }
  return writes;
}

const hasContent = (files: TaskFiles): boolean => [...files.values()].some((bytes) => bytes.length > 0);
