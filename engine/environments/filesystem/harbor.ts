import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Job, pacer } from '../../support/job.ts';
import { writeFilled } from '../../support/package.ts';
import { assetPath } from '../assets.ts';
import type { HarborImage } from '../harnesses.ts';
import type { Entry } from '../shapes/files/entries.ts';
import type { FileTree } from '../shapes/files/file-tree.ts';
import { filesystemServer } from './server.ts';

const ROOT = '/srv/taskwright_files';
/** The archive's name, and that of its one folder. */
const STATE = 'state';

/** The state travels as an archive, since git keeps neither times nor empty folders. */
export async function exportImage(tree: FileTree, folder: string, job: Job): Promise<HarborImage> {
  const { name, version } = filesystemServer(ROOT, '/');
  const stateFile = `${STATE}.tar`;
  writeFilled(assetPath('filesystem', 'harbor'), folder, { root: ROOT, package: name, version });
  await writeArchive(tree, join(folder, stateFile), job);
  return {
    stateFile,
    server: { name, version },
    variables: { root: ROOT },
    verifier: { args: [], env: { FILESYSTEM_TEST_DIR: ROOT } },
  };
}

async function writeArchive({ entries, objects }: FileTree, path: string, job: Job): Promise<void> {
  const archive = (await import('tar-stream')).pack();
  const pace = pacer(job, 'Writing files', entries.size);
  const add = (name: string, entry: Entry): Promise<void> =>
    new Promise((resolve, reject) => {
      const isFile = entry.kind === 'file';
      const header = {
        name,
        type: isFile ? ('file' as const) : ('directory' as const),
        mode: isFile && !entry.executable ? 0o644 : 0o755,
        // The plain field holds neither microseconds nor a time before 1970.
        mtime: new Date(0),
        pax: { mtime: (entry.modified / 1e6).toFixed(6) },
      };
      const content = isFile ? objects.read(entry.hash) : Buffer.alloc(0);
      archive.entry(header, content, (error) => (error ? reject(error) : resolve()));
    });
  const fill = async (): Promise<void> => {
    await add(STATE, { kind: 'folder', modified: 0 });
    let done = 0;
    for (const [name, entry] of entries) {
      await add(`${STATE}/${name}`, entry);
      await pace(++done);
    }
    archive.finalize();
  };
  const written = pipeline(archive, createWriteStream(path));
  await Promise.all([written, fill().catch((error: Error) => archive.destroy(error))]);
}
