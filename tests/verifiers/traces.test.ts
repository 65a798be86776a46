import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { packagePath } from '#engine/support/package.ts';
import { folderWith } from '../support/folders.ts';
import { lacks, programPath } from '../support/programs.ts';

test.skipIf(lacks('python', 'bwrap')).each([
  ['pass', 'False'],
  ['Path(root, "a.txt").write_text("b")', 'True'],
  ['Path(root, "new.txt").touch()', 'True'],
])('within one tick of the clock that stamps files, %s leaves a trace: %s', (statement, found) => {
  const source = `import sys, time, taskwright_warm as warm
from pathlib import Path
root, tick = sys.argv[1], time.time_ns() + 10**12
warm.stamp = lambda path: (tick,)
left_traces = warm.remember([root])
${statement}
print(left_traces())`;
  const printed = execFileSync(programPath('python'), ['-B', '-c', source, folderWith({ 'a.txt': 'a' })], {
    cwd: packagePath('templates/python'),
    encoding: 'utf8',
  });
  expect(printed.trim()).toBe(found);
});
