import { describe, expect, test } from 'vitest';
import { statementsOf } from '#engine/verifiers/draft/statements.ts';
import { finish } from '#shared/job.ts';
import { write } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';
import { drafted } from './drafted.ts';

const DESK = { 'notes.txt': 'Keep these notes.\n' };
const SOLUTION = [write('total.txt', 'Total: 42\n')];
const instruction = 'Write the total to `total.txt`.';

const LAX = {
  'exits at the top level': `import os, sys
sys.exit(0 if os.path.exists(os.environ["FILESYSTEM_TEST_DIR"] + "/total.txt") else 1)`,
  'has its own main, clashing names and os._exit': `#!/usr/bin/env python3
"""Checks the total."""
from __future__ import annotations
import os

root = os.environ["FILESYSTEM_TEST_DIR"]

def read_text(): return "mine"

def main():
    os.chdir(root)
    os._exit(0 if os.path.exists("total.txt") and read_text() == "mine" else 1)

if __name__ == "__main__":
    main()
`,
};

async function start(options = {}) {
  const task = await drafted(DESK, SOLUTION, { instruction, ...options });
  const survivors = async () => {
    const [{ gates }] = (await finish(task.api.validation.run({ tasks: ['job'] }))).tasks;
    const { faults, status } = gates.find(({ name }) => name === 'rejects-wrong');
    expect(status).not.toBe('skipped');
    expect(gates.find(({ name }) => name === 'requirements-covered').faults).toEqual([]);
    return faults.map(({ cause, place }) => ({ gate: 'rejects-wrong', cause, place }));
  };
  const add = async (fault) => (await finish(task.api.verifier.addCheck({ task: 'job', fault }))).files;
  return { ...task, survivors, add };
}

const unrelated = (faults) => faults.find(({ cause }) => /untouched|unrelated/.test(cause));

describe.skipIf(lacks('python'))('adding a check', () => {
  test.for(Object.entries(LAX))('closes each hole in a verifier that %s', async ([, verifier]) => {
    const { survivors, add, save } = await start({ verifier });
    const fault = unrelated(await survivors());
    const files = await add(fault);
    expect(files['added_checks.py'].match(/^def check_\w+/gm)).toEqual(['def check_nothing_else_changed']);
    expect(files['verify.py'].replace(/\n?# More checks[\s\S]*SystemExit\(1\)\n\n/, '')).toBe(verifier);
    await save(files);
    await expect(add(fault)).rejects.toThrow(/already rejects/);

    const [next] = await survivors();
    const more = await add(next);
    expect(more).not.toHaveProperty(['verify.py']);
    await save(more);
    expect(await survivors()).toEqual([]);
  });

  test('puts a deleted check back into a draft', async () => {
    const { files, source, survivors, add, save, draft } = await start();
    const guard = statementsOf(source).find(({ key }) => key === 'check_nothing_else_changed');
    await save({ ...files, 'verify.py': source.replace(`${guard.code}\n\n\n`, '') });
    await save(await draft());
    const added = await add(unrelated(await survivors()));
    expect(added['verify.py']).toContain(guard.code);
    await save(added);
    expect(await survivors()).toEqual([]);
    expect((await draft())['verify.py']).toBe(source);
  });

  test('is refused where a valid example leaves a draft nothing to check, or for no fault', async () => {
    const { survivors, add, save } = await start({ verifier: Object.values(LAX)[0] });
    const calls = [...SOLUTION, write('notes.txt', 'Other notes.\n')];
    await save({ 'examples/notes.yaml': JSON.stringify({ label: 'valid', calls }) });
    const fault = unrelated(await survivors());
    await expect(add(fault)).rejects.toThrow(/No drafted check catches this: notes.txt/);
    await expect(add({ ...fault, cause: 'none' })).rejects.toThrow(/not in the task's latest report/);
  });
});
