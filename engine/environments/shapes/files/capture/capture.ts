import { realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CONTAINER_SCHEME } from '#shared/container.ts';
import { badInput, describeError, TaskwrightError } from '#shared/errors.ts';
import { count, sample } from '#shared/format.ts';
import { pacer } from '../../../../support/job.ts';
import { isWithin, userPath } from '../../../../support/paths.ts';
import { unportable } from '../../../../support/portable-names.ts';
import { readStart } from '../../../../support/read-start.ts';
import { errnoOf, explain } from '../../../../support/system-errors.ts';
import type { Stored } from '../../../../workspace/objects.ts';
import type { Capture, CaptureContext } from '../../../environment.ts';
import type { Entry } from '../entries.ts';
import { FileTree } from '../file-tree.ts';
import { folderSource } from './folder-source.ts';
import { resolveLinks } from './links.ts';
import { Listing } from './listing.ts';
import type { Found, Source } from './source.ts';

type Listed = Map<string, Found>;

type Captured = Omit<Capture, 'snapshot'> & { entries: [string, Entry][] };

/** Reads a folder, an archive, or a folder in a container, as a state of that environment. */
export async function captureFiles(env: string, typed: string, context: CaptureContext): Promise<Capture> {
  const read = typed.startsWith(CONTAINER_SCHEME) ? fromContainer : fromDisk;
  const { entries, source, notes } = await read(typed, context);
  return { snapshot: new FileTree(entries, context.objects).asState(env), source, notes };
}

async function fromContainer(typed: string, context: CaptureContext): Promise<Captured> {
  const { containerSource } = await import('./container-source.ts');
  using spool = context.scratch.temporary('container');
  try {
    const { source, name, notes } = await containerSource(typed, join(spool.path, 'folder.tar'), context.job);
    const entries = await store(source, await list(source, notes, context), context);
    return { entries, source: name, notes };
  } catch (error) {
    if (context.job.signal.aborted) throw error;
    const { code, message } = describeError(explain(error));
    const known = error instanceof TaskwrightError || errnoOf(error);
    const cause = known ? message : `The container engine sent only a part of it (${message}). Try again.`;
    throw new TaskwrightError(code, `${typed} cannot be captured. ${cause}`, { cause: error });
  }
}

async function fromDisk(typed: string, context: CaptureContext): Promise<Captured> {
  const path = userPath(typed);
  const isFolder = statSync(path).isDirectory();
  try {
    const source = isFolder ? openFolder(path, context.workspace) : await openArchive(path);
    const notes: string[] = [];
    const listed = await list(source, notes, context);
    const entries = await store(source, isFolder ? listed : unwrap(listed, basename(path), notes), context);
    return { entries, source: basename(path), notes };
  } catch (error) {
    if (context.job.signal.aborted) throw error;
    // What is neither ours nor the system's comes from an archive's reader.
    const known = error instanceof TaskwrightError || errnoOf(error) || isFolder;
    const { code, message } = describeError(explain(error));
    const cause = known
      ? message
      : `The archive is corrupt or cut short (${message}). Make or download it again.`;
    throw new TaskwrightError(known ? code : 'bad-input', `${path} cannot be captured. ${cause}`, {
      cause: error,
    });
  }
}

function openFolder(path: string, workspace: string): Source {
  if (isWithin(realpathSync(path), workspace)) {
    throw badInput(
      'It holds the workspace itself. Capture a folder inside it, or keep the workspace elsewhere.',
    );
  }
  return folderSource(path);
}

/** Told by its first bytes, since downloads are often misnamed or unzipped on the way. */
async function openArchive(path: string): Promise<Source> {
  const start = statSync(path).isFile() ? readStart(path, 262) : Buffer.alloc(0);
  if (start.toString('latin1', 0, 2) === 'PK') return (await import('./zip-source.ts')).zipSource(path);
  const gzipped = start.toString('hex', 0, 2) === '1f8b';
  if (gzipped || start.toString('latin1', 257) === 'ustar') {
    return (await import('./tar-source.ts')).tarSource(path, { gzipped });
  }
  throw badInput(
    'It is not a folder, a .zip or a .tar.gz archive, or it is corrupt. Unpack it, and capture the folder.',
  );
}

async function list(source: Source, notes: string[], { job }: CaptureContext): Promise<Listed> {
  const listing = new Listing();
  const pace = pacer(job, 'Listing files');
  for await (const found of source.list()) {
    listing.add(found);
    await pace(listing.entries.size);
  }
  const { copied, dangling } = resolveLinks(listing);
  const special = [...listing.entries].filter(([, { kind }]) => kind === 'special').map(([path]) => path);
  for (const path of special) listing.entries.delete(path);

  const note = (paths: string[], what: string): void => {
    if (paths.length > 0) notes.push(`${what}: ${sample(paths)}.`);
  };
  note(copied, `Stored ${count(copied.length, 'link as a copy', 'links as copies')}, as MCPMark would`);
  note(dangling, `Left out ${count(dangling.length, 'link')} to nothing`);
  note(special, `Left out ${count(special.length, 'socket, pipe or device', 'sockets, pipes or devices')}`);
  const unfit = unportable(listing.entries.keys());
  note(
    unfit,
    `Kept ${count(unfit.length, 'name')} that macOS or Windows cannot hold, so no sandbox will open there`,
  );
  return listing.entries;
}

/** Takes off what zipping a folder adds: the folder's own name, and the Finder's notes. */
function unwrap(listed: Listed, archive: string, notes: string[]): Listed {
  const entries = [...listed].filter(([path]) => !/^__MACOSX(\/|$)/.test(path));
  if (entries.length < listed.size) notes.push('Left out __MACOSX, which the Finder adds to archives.');
  const name = archive.replace(/\.(zip|tgz|tar|tar\.gz)$/i, '');
  const inside = entries.filter(([path]) => path.startsWith(`${name}/`));
  if (listed.get(name)?.kind !== 'folder' || inside.length < entries.length - 1) return new Map(entries);
  notes.push(`The root is the archive's one folder, "${name}".`);
  return new Map(inside.map(([path, found]) => [path.slice(name.length + 1), found]));
}

async function store(
  source: Source,
  listed: Listed,
  { objects, job }: CaptureContext,
): Promise<[string, Entry][]> {
  const files = new Map<string, number>();
  for (const found of listed.values()) if (found.kind === 'file') files.set(found.path, found.size);

  const contents = new Map<string, Stored>();
  const pace = pacer(job, 'Reading files', files.size);
  for await (const [path, stored] of source.store(files, objects)) {
    contents.set(path, stored);
    await pace(contents.size);
  }
  return Array.from(listed, ([path, found]) => {
    if (found.kind !== 'file') return [path, { kind: 'folder', modified: found.modified }];
    const stored = contents.get(found.path);
    if (!stored) throw badInput(`"${path}" went away while it was being read. Try again.`);
    return [path, { kind: 'file', ...stored, executable: found.executable, modified: found.modified }];
  });
}
