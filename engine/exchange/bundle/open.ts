import { writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { badInput, describeError, TaskwrightError } from '#shared/errors.ts';
import type { StatePin } from '#shared/state.ts';
import type { Host } from '../../environments/environment.ts';
import { LIMITS } from '../../environments/limits.ts';
import { pacer } from '../../support/job.ts';
import { explain } from '../../support/system-errors.ts';
import { toYaml } from '../../support/yaml.ts';
import { MARKER } from '../../workspace/layout.ts';
import { Workspace } from '../../workspace/workspace.ts';
import type { ExchangeContext } from '../format.ts';
import { isOnStateOf, objectsOfPin, objectsOfTrial, pinsByName, readTrials } from './contents.ts';
import { type Manifest, objectFile } from './manifest.ts';
import type { PackedTask } from './pack.ts';
import { unzip } from './unzip.ts';

/** The workspace format whose files a bundle of format 1 holds. */
const WORKSPACE_FORMAT = 1;

type Opener = Pick<ExchangeContext, 'job'> & { workspace: Host };

export interface OpenBundle extends Disposable {
  /** What it holds, as a workspace that lasts until this is disposed of. */
  staged: Workspace;
  tasks: PackedTask[];
}

/** Unpacks a bundle aside, and refuses it unless it is whole. Nothing in it is run. */
export async function openBundle(archive: string, context: Opener): Promise<OpenBundle> {
  const { workspace, job } = context;
  const folder = workspace.scratch.temporary('bundle');
  try {
    const manifest = await unzip(archive, folder.path, job);
    writeFileSync(join(folder.path, MARKER), toYaml({ format: WORKSPACE_FORMAT }));
    const staged = await Workspace.open(folder.path, workspace.user);
    const pace = pacer(job, 'Reading the tasks', manifest.tasks.length);
    const tasks: PackedTask[] = [];
    for (const listed of manifest.tasks) {
      tasks.push(readTask(staged, listed));
      await pace(tasks.length);
    }
    for (const pins of pinsByName(tasks.map(({ task }) => task)).values())
      for (const pin of pins) checkState(staged, pin);
    return { staged, tasks, [Symbol.dispose]: () => folder[Symbol.dispose]() };
  } catch (error) {
    folder[Symbol.dispose]();
    job.signal.throwIfAborted();
    const explained = explain(error);
    const { code, message } = describeError(explained);
    // What would be a broken workspace is here a bad bundle. A full disk is neither.
    const isOurs = explained !== error || code === 'missing';
    const cause = message.replaceAll(folder.path + sep, '');
    throw new TaskwrightError(isOurs ? code : 'bad-input', `${archive} was refused. ${cause}`, {
      cause: error,
    });
  }
}

function readTask(staged: Workspace, { id, digest }: Manifest['tasks'][number]): PackedTask {
  if (!staged.tasks.exists(id)) throw badInput(`It lists the task "${id}", and does not hold it.`);
  const task = staged.tasks.get(id);
  const trials = readTrials(staged, task).filter((trial) => isOnStateOf(task, trial));
  if (task.digest !== digest)
    throw badInput(`It has been altered: the task "${id}" does not match its digest.`);
  expectObjects(staged, trials.flatMap(objectsOfTrial), `a trial of "${id}"`);
  return { task, trials };
}

function checkState(staged: Workspace, pin: StatePin): void {
  const user = `the state "${pin.name}"`;
  const listings = Object.values(staged.states.get(pin).parts).map(({ object }) => object);
  expectObjects(staged, listings, user);
  expectObjects(staged, objectsOfPin(staged, pin), user);
  // A state can name one small object any number of times.
  for (const part of Object.values(staged.states.snapshot(pin).parts)) {
    const sizes = Array.from(part.references(), ({ hash }) => staged.objects.sizeOf(hash));
    if (sizes.reduce((sum, size) => sum + size, 0) > LIMITS.bytes)
      throw badInput(`It looks like an archive bomb: ${user} is larger than any that can be captured.`);
  }
}

function expectObjects({ objects }: Workspace, hashes: string[], user: string): void {
  const lost = hashes.find((hash) => !/^[0-9a-f]{64}$/.test(hash) || !objects.has(hash));
  if (lost !== undefined) throw badInput(`It lacks ${objectFile(lost)}, which ${user} needs.`);
}
