import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '#shared/errors.ts';
import { count, formatBytes } from '#shared/format.ts';
import type { Trial } from '#shared/trial.ts';
import { LIMITS } from '../../environments/limits.ts';
import { sha256 } from '../../support/hash.ts';
import { pacer } from '../../support/job.ts';
import { toJson } from '../../support/json.ts';
import { byCodeUnit } from '../../support/paths.ts';
import { ifPresent } from '../../support/system-errors.ts';
import { readTyped } from '../../support/text.ts';
import { parseYaml, toYaml } from '../../support/yaml.ts';
import { stateFile, taskFile } from '../../workspace/layout.ts';
import { REVIEWS } from '../../workspace/reviews.ts';
import { DETAILS_FILE, REPORT_FILE, type TaskFolder } from '../../workspace/task-folder.ts';
import type { ExchangeContext } from '../format.ts';
import {
  isOnStateOf,
  objectsOfPin,
  objectsOfTrial,
  pinsByName,
  readTrials,
  stateRecord,
} from './contents.ts';
import {
  checkLayout,
  FORMAT,
  HTML_REPORT,
  MANIFEST,
  type Manifest,
  objectFile,
  VERSION,
} from './manifest.ts';
import { renderReport } from './report.ts';
import type { ZipEntry } from './zip-writer.ts';

type Packed = ZipEntry & { sha256: string };

export interface PackedTask {
  task: TaskFolder;
  trials: Trial[];
}

/** A bundle's entries, in their order. Objects are read only as they are written. */
export async function pack(tasks: readonly TaskFolder[], context: ExchangeContext): Promise<ZipEntry[]> {
  const { workspace, job } = context;
  const pace = pacer(job, 'Gathering', tasks.length);
  const packed: PackedTask[] = [];
  for (const task of tasks) {
    packed.push(choose(task, context));
    await pace(packed.length);
  }
  const states = [...pinsByName(tasks)];
  const hashes = new Set([
    ...states.flatMap(([, pins]) => pins.flatMap((pin) => objectsOfPin(workspace, pin))),
    ...packed.flatMap(({ trials }) => trials.flatMap(objectsOfTrial)),
    ...tasks.flatMap(seenByReviewers).filter((hash) => workspace.objects.has(hash)),
  ]);
  const files: Packed[] = [
    inMemory(HTML_REPORT, await renderReport(packed, context)),
    ...states.map(([name, pins]) => inMemory(stateFile(name), toYaml(stateRecord(workspace, name, pins)))),
    ...packed.flatMap(filesOf),
    ...Array.from(hashes, (hash) => ({
      path: objectFile(hash),
      sha256: hash,
      size: workspace.objects.sizeOf(hash),
      chunks: () => workspace.objects.stream(hash),
    })),
  ].sort((a, b) => byCodeUnit(a.path, b.path));

  const manifest: Manifest = {
    format: FORMAT,
    version: VERSION,
    tasks: tasks.map(({ id, digest }) => ({ id, digest })),
    files: files.map(({ path, size, sha256 }) => ({ path, size, sha256 })),
  };
  checkLayout(manifest);
  const entries = [inMemory(MANIFEST, toJson(manifest)), ...files];
  checkSize(entries);
  return entries;
}

function choose(task: TaskFolder, { workspace, note }: ExchangeContext): PackedTask {
  const all = readTrials(workspace, task);
  const trials = all.filter((trial) => isOnStateOf(task, trial));
  const left = all.length - trials.length;
  if (left > 0) note(`Left out ${count(left, 'trial')} of "${task.id}" on another version of its state.`);
  const stale = task.report && task.report.digest !== task.digest;
  if (stale) note(`Left out the last validation of "${task.id}", which is out of date.`);
  return { task: stale ? { ...task, report: undefined } : task, trials };
}

const seenByReviewers = (task: TaskFolder): string[] =>
  task.reviews.filter((review) => isOnStateOf(task, review)).flatMap(({ files }) => Object.values(files));

function filesOf({ task, trials }: PackedTask): Packed[] {
  const copy = (name: string): [string, Buffer] => [name, readFileSync(join(task.path, name))];
  const details = ifPresent(() => detailsOf(task));
  const files: [string, Buffer | string][] = [
    ...task.files,
    ...task.reviews.map(({ id }) => copy(`${REVIEWS}/${id}.yaml`)),
    ...trials.map(({ id }) => copy(`trials/${id}.json`)),
  ];
  if (details) files.push([DETAILS_FILE, details]);
  if (task.report) files.push([REPORT_FILE, toJson(task.report)]);
  return files.map(([name, content]) => inMemory(taskFile(task.id, name), content));
}

/** A stale answer's changes name what an earlier version held, such as a file that was scrubbed. */
function detailsOf({ path, staleAnswer }: TaskFolder): Buffer | string {
  const file = join(path, DETAILS_FILE);
  if (!staleAnswer) return readFileSync(file);
  const { document } = parseYaml(readTyped(file), file);
  document.setIn(['staleAnswer', 'inputs'], ['changes that the bundle leaves out']);
  return document.toString({ lineWidth: 0 });
}

function inMemory(path: string, content: Buffer | string): Packed {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { path, size: bytes.length, sha256: sha256(bytes), chunks: () => [bytes] };
}

function checkSize(entries: ZipEntry[]): void {
  const bytes = entries.reduce((sum, { size }) => sum + size, 0);
  if (entries.length <= LIMITS.entries && bytes <= LIMITS.bytes) return;
  throw badInput(
    `A bundle holds up to ${count(LIMITS.entries, 'file')} and ${formatBytes(LIMITS.bytes)}. Export fewer tasks at once.`,
  );
}
