import { mkdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { badInput } from '#shared/errors.ts';
import { loadSnapshot } from '../../environments/load-snapshot.ts';
import { sha256 } from '../../support/hash.ts';
import { type Job, pacer } from '../../support/job.ts';
import { byCodeUnit } from '../../support/paths.ts';
import { rename } from '../../support/rename.ts';
import type { ObjectStore } from '../../workspace/objects.ts';
import { stateOf } from '../../workspace/task-folder.ts';
import type { ExchangeContext, Format, ReadBack } from '../format.ts';
import { ENDING } from './manifest.ts';
import { openBundle } from './open.ts';
import { pack } from './pack.ts';
import { writeZip, type ZipEntry } from './zip-writer.ts';

export const bundle: Format = {
  name: 'bundle',
  label: 'Bundle',
  about: 'One archive for another Taskwright: the tasks, their states, reviews and trials, and a report.',
  takesJudged: true,

  async write(given, out, context) {
    const tasks = given.toSorted((a, b) => byCodeUnit(a.id, b.id));
    const entries = await pack(tasks, context);
    const path = join(out, archiveName(tasks.map(({ id }) => id)));
    const partial = join(out, `.${process.pid}-${Date.now()}.partial`);
    mkdirSync(out, { recursive: true });
    try {
      await writeZip(partial, paced(entries, context.job));
      rename(partial, path);
    } finally {
      rmSync(partial, { force: true });
    }
    return tasks.map(({ id }) => ({ id, path, command: `taskwright import ${basename(path)}` }));
  },

  reader(_out, objects, context) {
    let all: Promise<Map<string, () => ReadBack>> | undefined;
    return async ({ id, path }) => {
      all ??= readBack(path, objects, context);
      const read = (await all).get(id);
      if (!read) throw badInput(`${path} does not hold it.`);
      return read();
    };
  },
};

/** Named after its tasks, so that it replaces an earlier bundle of them, and no other. */
function archiveName(ids: string[]): string {
  const [only] = ids;
  if (only && ids.length === 1 && !only.includes('/')) return only + ENDING;
  const stem = only && ids.length === 1 ? basename(only) : `${ids.length}-tasks`;
  return `${stem}-${sha256(ids.join('\n')).slice(0, 8)}${ENDING}`;
}

function paced(entries: ZipEntry[], job: Job): ZipEntry[] {
  const pace = pacer(job, 'Writing the bundle', entries.length);
  return entries.map((entry, done) => ({
    ...entry,
    async *chunks() {
      for await (const chunk of entry.chunks()) {
        await pace(done);
        yield chunk;
      }
    },
  }));
}

/** Opens the archive as an import would. */
async function readBack(
  archive: string,
  objects: ObjectStore,
  context: ExchangeContext,
): Promise<Map<string, () => ReadBack>> {
  using opened = await openBundle(archive, context);
  const { staged, tasks } = opened;
  objects.take(staged.objects.list(), staged.objects);
  const runnable = tasks.map(({ task }) => task).filter(({ state }) => state);
  return new Map(
    runnable.map((task) => {
      const { env, parts } = staged.states.get(stateOf(task));
      const read = (): ReadBack => ({
        initial: loadSnapshot(env, parts, objects),
        files: task.files,
        solution: task.solution,
      });
      return [task.id, read];
    }),
  );
}
