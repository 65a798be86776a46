import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { Modes } from '#engine/environments/filesystem/modes.ts';
import { statOf } from '#engine/environments/shapes/files/disk.ts';
import { startChild } from '#engine/support/child.ts';
import { folderWith } from '../support/folders.ts';

test('a disk that keeps no executable bit has it remembered, through a move but not a rewrite', () => {
  const folder = folderWith({ 'run.sh': 'a', 'copy.sh': 'a' });
  const at = (name) => statOf(join(folder, name));
  const mask = process.umask(0o111);
  const modes = new Modes(folder);
  process.umask(mask);
  modes.note(at('run.sh'), { hash: 'a', executable: true });
  renameSync(join(folder, 'run.sh'), join(folder, 'moved.sh'));
  expect(modes.isExecutable(at('moved.sh'), 'a')).toBe(true);
  expect(modes.isExecutable(at('moved.sh'), 'b')).toBe(false);
  expect(modes.isExecutable(at('copy.sh'), 'a')).toBe(false);
});

test("a program's last output is kept, though the engine was busy when it ended", async () => {
  const words = ['/bin/sh', '-c', '(sleep 0.2; echo last) & echo first'];
  const busy = () => setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000));
  const command = { words, cwd: '/', env: process.env, listens: false };
  await using child = await startChild(command, { track: () => busy });
  expect(await text(child.stdout)).toBe('first\nlast\n');
});
