import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

const BYTES = 1000 * 2 ** 20;
const FILES = 100_000;

/** A tmpfs on `folder`, which only the programs that are started with `prefix` see. It needs no root. */
export async function mountDisk(folder) {
  const script = `mount -t tmpfs -o size=${BYTES},nr_inodes=${FILES} tmpfs "$0" && echo && exec cat`;
  const holder = spawn('unshare', ['--user', '--map-root-user', '--mount', 'sh', '-c', script, folder], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void holder.stdin.end());
  await once(holder.stdout, 'data', { signal: AbortSignal.timeout(20_000) });
  const seen = (path) => join(`/proc/${holder.pid}/root`, path);
  const prefix = ['nsenter', `--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'];
  const filler = seen(`${folder}/filler`);
  const free = () => {
    const { bavail, bsize, ffree } = statfsSync(seen(folder));
    return { bytes: bavail * bsize, files: ffree };
  };
  const [enter, ...within] = prefix;
  const allow = (files) =>
    execFileSync(enter, [
      ...within,
      'mount',
      '--options-mode=ignore',
      '-o',
      `remount,nr_inodes=${files}`,
      folder,
    ]);
  return {
    pid: holder.pid,
    prefix,
    seen,
    free,
    /** Takes all of the room but so many bytes, or files. On other disks, a folder or an empty file needs room too. */
    leave: {
      bytes: (bytes) => execFileSync('fallocate', ['-l', String(Math.max(1, free().bytes - bytes)), filler]),
      files: (files) => allow(FILES - free().files + files),
    },
    clear() {
      rmSync(filler, { force: true });
      allow(FILES);
    },
  };
}
