import { createWriteStream } from 'node:fs';
import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CONTAINER_SCHEME } from '#shared/container.ts';
import { badInput, TaskwrightError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { SourceContainer } from '../../../../containers/source-container.ts';
import { type Job, pacer } from '../../../../support/job.ts';
import { LIMITS } from '../../../limits.ts';
import type { Found, Source } from './source.ts';
import { tarSource } from './tar-source.ts';

/**
 * The folder that `docker:CONTAINER:/path` names. A source is read twice and a live folder may change in
 * between, so its archive is streamed once, into `spool`.
 */
export async function containerSource(
  typed: string,
  spool: string,
  job: Job,
): Promise<{ source: Source; name: string; notes: string[] }> {
  const [, name, path] = /^([^:]+):(\/.*)$/s.exec(typed.slice(CONTAINER_SCHEME.length)) ?? [];
  if (!name || !path) throw badInput('Name a container and a folder in it, as in docker:web:/srv/files.');
  const folder = posix.resolve(path);
  if (folder === '/') throw badInput("That is the container's whole system. Name a folder in it.");
  const container = await SourceContainer.find(name);
  await expectFolder(container, folder);
  await pipeline(metered(container.archive(folder, job.signal), job), createWriteStream(spool));

  const archive = tarSource(spool, { gzipped: false });
  return {
    source: {
      store: archive.store,
      async *list() {
        for await (const found of archive.list()) yield withRelativeTarget(found, folder);
      },
    },
    name: `${CONTAINER_SCHEME}${container.name}:${folder}`,
    notes: container.running ? [] : [`The container "${container.name}" was not running.`],
  };
}

async function expectFolder(container: SourceContainer, path: string): Promise<void> {
  const found = await container.kindOf(path);
  if (found.kind === 'missing') {
    throw new TaskwrightError('not-found', `There is no ${path} in "${container.name}". Check the path.`);
  }
  if (found.kind === 'file') throw badInput(`${path} is a file. Capture the folder that holds it.`);
  if (found.kind === 'link') throw badInput(`${path} is a link to ${found.target}. Capture that instead.`);
}

async function* metered(chunks: AsyncIterable<Buffer>, job: Job): AsyncGenerator<Buffer> {
  const pace = pacer(job, 'Copying from the container');
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > LIMITS.bytes) {
      throw badInput(`It is over the limit of ${formatBytes(LIMITS.bytes)}. Capture a smaller part of it.`);
    }
    await pace();
    yield chunk;
  }
}

/** A link may name a place inside the folder by its full path in the container. */
function withRelativeTarget(found: Found, folder: string): Found {
  if (found.kind !== 'link' || found.hard || !`${found.target}/`.startsWith(`${folder}/`)) return found;
  return { ...found, target: posix.relative(posix.join(folder, found.path, '..'), found.target) };
}
