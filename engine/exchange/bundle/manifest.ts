import { z } from 'zod';
import { badInput } from '#shared/errors.ts';
import { StateName, TaskId } from '#shared/names.ts';
import { Hash } from '#shared/state.ts';
import { parseJson } from '../../support/json.ts';
import { parentOf, staysInside } from '../../support/paths.ts';
import { conform } from '../../support/yaml.ts';
import { OBJECTS, STATES, stateFile, TASKS, taskFile } from '../../workspace/layout.ts';
import { DETAILS_FILE, isTaskFile, REPORT_FILE } from '../../workspace/task-folder.ts';

export const ENDING = '.bundle.zip';
export const MANIFEST = 'manifest.json';
export const HTML_REPORT = 'report.html';

export const FORMAT = 'taskwright-bundle';
export const VERSION = 1;

/** All that every version of the format promises. */
const Heading = z.object({ format: z.literal(FORMAT), version: z.int().positive() });

const Manifest = Heading.extend({
  tasks: z.array(z.object({ id: TaskId, digest: Hash })),
  /** Every file but the manifest itself. */
  files: z.array(z.object({ path: z.string(), size: z.int().nonnegative(), sha256: Hash })),
});
export type Manifest = z.infer<typeof Manifest>;

export const objectFile = (hash: string): string => `${OBJECTS}/${hash.slice(0, 2)}/${hash.slice(2)}`;

export function parseManifest(text: string): Manifest {
  const value = parseJson(text, MANIFEST, z.looseObject({}));
  if (value.format !== FORMAT) throw badInput(`Its ${MANIFEST} is not that of a Taskwright bundle.`);
  const { version } = conform(value, MANIFEST, Heading);
  if (version > VERSION) {
    throw badInput(
      `It has the newer format version ${version}, and this Taskwright reads up to ${VERSION}. Update Taskwright.`,
    );
  }
  return conform(value, MANIFEST, Manifest);
}

/** Refuses whatever the format has no place for. Export asks too, so it never writes what import refuses. */
export function checkLayout({ tasks, files }: Manifest): void {
  checkNames(files.map(({ path }) => path));
  const ids = new Set<string>();
  for (const { id } of tasks) {
    if (ids.has(id)) throw badInput(`The task "${id}" is listed twice.`);
    ids.add(id);
  }
  const owner = (path: string): string | undefined =>
    path === '' ? undefined : ids.has(path) ? path : owner(parentOf(path));
  const inner = [...ids].find((id) => owner(parentOf(id)));
  if (inner) throw badInput(`The task "${inner}" lies inside another.`);

  const hasPlace = ({ path, sha256 }: Manifest['files'][number]): boolean => {
    const [top, ...below] = path.split('/');
    if (top === OBJECTS) return path === objectFile(sha256);
    if (top === STATES) return StateName.safeParse(below[0]).success && path === stateFile(below[0] ?? '');
    const id = top === TASKS && owner(below.join('/'));
    return id ? belongsInTask(path.slice(taskFile(id, '').length)) : path === HTML_REPORT;
  };
  const stray = files.find((file) => !hasPlace(file));
  if (stray) throw badInput(`${JSON.stringify(stray.path)} has no place in a bundle.`);
}

const RECORD = /^(reviews\/[\w-]+\.yaml|trials\/[\w-]+\.json)$/;

// Where case is ignored, "Reviews/" and ".GIT/" are not the task's own files either.
const belongsInTask = (name: string): boolean =>
  [DETAILS_FILE, REPORT_FILE].includes(name) ||
  RECORD.test(name) ||
  (isTaskFile(name) && isTaskFile(name.toLowerCase()));

export function expectInside(path: string): void {
  if (staysInside(path) && !/\\|^[a-z]:/i.test(path)) return;
  throw badInput(`The path ${JSON.stringify(path)} could escape from the folder that it is unpacked in.`);
}

/** Each path must name one thing on every system, also where case and the spelling of accents are ignored. */
export function checkNames(paths: readonly string[]): void {
  const seen = new Map<string, string>();
  const claim = (name: string, isFolder: boolean): void => {
    const [key, shown] = [name.normalize('NFC').toLowerCase(), isFolder ? `${name}/` : name];
    const other = seen.get(key);
    if (other === shown && isFolder) return;
    if (other === shown) throw badInput(`${JSON.stringify(name)} is in it twice.`);
    if (other)
      throw badInput(`${JSON.stringify(other)} and ${JSON.stringify(shown)} collide on some systems.`);
    seen.set(key, shown);
    if (name.includes('/')) claim(parentOf(name), true);
  };
  for (const path of paths) {
    if (path.length > MAX_PATH_LENGTH) throw badInput(`The path "${path.slice(0, 80)}…" is too long.`);
    expectInside(path);
    claim(path, false);
  }
}

const MAX_PATH_LENGTH = 1024;
