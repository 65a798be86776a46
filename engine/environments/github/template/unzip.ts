import { createWriteStream, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Entry, openPromise } from 'yauzl';
import { badInput, describeError, TaskwrightError } from '#shared/errors.ts';
import { type Job, pacer } from '../../../support/job.ts';
import { errnoOf } from '../../../support/system-errors.ts';
import { contentOf, isLink, nameOf } from '../../../support/zip.ts';
import { Listing } from '../../shapes/files/capture/listing.ts';
import { CLONE } from './files.ts';

const HEAD = `${CLONE}/.git/HEAD`;
/** Nothing that could lead git elsewhere, such as objects/info/alternates, and no checked-out file. */
const NEEDED = new RegExp(
  `^([^/]+\\.json|${CLONE}/\\.git/(HEAD|packed-refs|shallow|(refs|reftable|objects/(pack|[0-9a-f]{2}))/.+))$`,
);

/** Writes what a capture reads of the archive's one template into an empty folder. */
export async function unzipTemplate(archive: string, folder: string, job: Job): Promise<void> {
  try {
    await unzip(archive, folder, job);
  } catch (error) {
    if (job.signal.aborted || error instanceof TaskwrightError || errnoOf(error)) throw error;
    throw badInput(
      `It is no zip archive, or it is corrupt or cut short (${describeError(error).message}). Make or download it again.`,
    );
  }
}

async function unzip(archive: string, folder: string, job: Job): Promise<void> {
  const zip = await openPromise(archive, { decodeStrings: false, autoClose: false });
  try {
    const listing = new Listing();
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) {
      const path = nameOf(entry);
      if (path.endsWith('/') || isLink(entry) || path.startsWith('__MACOSX/')) continue;
      listing.add({ kind: 'file', path, size: entry.uncompressedSize, executable: false, modified: 0 });
      entries.set(path, entry);
    }
    const [head, other] = [...entries.keys()].filter((path) => `/${path}`.endsWith(`/${HEAD}`));
    if (!head) throw badInput(`It holds no MCPMark template, which has ${CLONE}/.git. Zip hidden files too.`);
    if (other) throw badInput('It holds several templates. Unpack it, and capture one of its folders.');
    const top = head.slice(0, -HEAD.length);
    mkdirSync(join(folder, CLONE, '.git/objects'), { recursive: true });
    const pace = pacer(job, 'Unpacking the template', entries.size);
    for (const [done, [path, entry]] of [...entries].entries()) {
      const name = path.slice(top.length);
      if (!path.startsWith(top) || !NEEDED.test(name)) continue;
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      await pipeline(contentOf(entry, zip), createWriteStream(join(folder, name)), { signal: job.signal });
      await pace(done);
    }
  } finally {
    zip.close();
  }
}
