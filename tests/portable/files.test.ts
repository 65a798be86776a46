import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { insertReferences } from '#engine/sandboxes/references.ts';
import { unportable } from '#engine/support/portable-names.ts';
import { allOnPath } from '#engine/support/programs.ts';
import { findPython } from '#engine/verifiers/python/find-python.ts';
import { isTaskFile } from '#engine/workspace/task-folder.ts';
import { startEngine, startWithTask, write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacks, programPath } from '../support/programs.ts';

test('a capture keeps the names that macOS or Windows cannot hold, and names them', async () => {
  const unfit = [
    'readme',
    'cafe\u0301',
    'a/aux.txt',
    'NUL',
    'dot.',
    'space ',
    'a:b',
    'what?',
    'a\\b',
    'tab\t',
  ];
  expect(unportable(['README', 'caf\u00e9', 'console.txt', 'com10', '.git', 'a b', ...unfit])).toEqual(unfit);
  const { capture } = await startEngine();
  const { notes } = await capture(folderWith({ 'Notes.md': 'a', 'notes.md': 'b', 'con.txt': 'c' }));
  expect(notes).toEqual([expect.stringMatching(/^Kept 2 names that macOS or Windows cannot hold.*con\.txt/)]);
  // There, it would be the task's reviews.
  expect(isTaskFile('Reviews/a.yaml')).toBe(false);
});

test("a sandbox's paths on Windows are recorded as on any system", () => {
  const root = String.raw`C:\My Work\state`;
  const said = [
    String.raw`Moved ${root}\old files\a.txt to ${root}\b.txt`,
    JSON.stringify({ path: String.raw`${root}\a\b`, pattern: String.raw`\d` }),
    String.raw`C:/My Work/state/a${'\n'}x\y`,
    String.raw`${root} holds a\b`,
  ];
  expect(insertReferences(said, { root })).toEqual([
    'Moved {{root}}/old files/a.txt to {{root}}/b.txt',
    JSON.stringify({ path: '{{root}}/a/b', pattern: String.raw`\d` }),
    '{{root}}/a\nx\\y',
    String.raw`{{root}} holds a\b`,
  ]);
});

test.skipIf(lacks('python'))(
  "a stub such as the Store's is passed over, and so is the current folder",
  async () => {
    const python = execFileSync(programPath('python'), ['-c', 'import sys; print(sys.executable)'], {
      encoding: 'utf8',
    });
    const stubs = folderWith({ snake: '#!/bin/sh\necho Python was not found\nexit 49', 'py.exe/a': '' });
    const real = folderWith({ snake: `#!/bin/sh\nexec ${python.trim()} "$@"`, 'py.exe': '' });
    for (const folder of [stubs, real]) chmodSync(join(folder, 'snake'), 0o755);
    const before = process.env.PATH;
    vi.stubEnv('PATH', ['.', stubs, `"${real}"`].join(delimiter));
    const found = [
      allOnPath('py', 'win32'),
      await findPython('snake').finally(() => vi.stubEnv('PATH', before)),
    ];
    expect(found).toMatchObject([[join(real, 'py.exe')], { version: expect.stringMatching(/^3\./) }]);
  },
);

describe.skipIf(lacks('git'))("git's autocrlf", () => {
  test('changes nothing that is hashed', async () => {
    const { root, task } = await startWithTask(
      { 'a.txt': 'one\ntwo\n' },
      { instruction: 'Do\nit.\n', verifier: 'print(1)\n', solution: [write('b.txt', 'b\n')] },
    );
    const settings = ['core.autocrlf=true', 'user.name=a', 'user.email=a@example.invalid'].flatMap((each) => [
      '-c',
      each,
    ]);
    const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: root, stdio: 'pipe' });
    for (const line of ['init', 'add .', 'commit -m all']) git(...line.split(' '));
    const clone = folderWith();
    git('clone', '.', clone);
    expect(readFileSync(join(clone, 'taskwright.yaml'), 'utf8')).toContain('\r\n');
    const { engine } = await startEngine({ root: clone });
    expect(engine.workspace.tasks.get('job').digest).toBe(task.digest);
    expect(task.digest).toMatch(/\w{12}/);
  });
});
