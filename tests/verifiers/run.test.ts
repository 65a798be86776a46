import { describe, expect, test, vi } from 'vitest';
import { finish } from '#shared/job.ts';
import { startWithTask, write } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';

async function judge(verifier, { steps = [], ...input } = {}) {
  const { api } = await startWithTask({ 'a.txt': 'a' }, { verifier, solution: [] });
  return (await finish(api.verifier.run({ task: 'job', attempts: [steps], ...input }))).results[0];
}

describe.skipIf(lacks('python'))('a verifier', () => {
  test.each([
    ['', 'pass'],
    ['import sys; sys.exit(1)', 'fail'],
    ['import sys; sys.exit(7)', 'fail'],
    ['raise SystemExit("wrong")', 'fail'],
    ['import sys, traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc(); sys.exit(1)', 'fail'],
  ])('%j gives %s', async (source, verdict) => expect(await judge(source)).toMatchObject({ verdict }));

  test.each([
    ['def f():\n    return 1 / 0\nf()', { message: expect.stringContaining('ZeroDivisionError'), line: 2 }],
    ['\nimport no_such_package', { message: expect.stringContaining('no_such_package'), line: 2 }],
    ['\n\ndef (', { message: expect.stringContaining('SyntaxError'), line: 3 }],
    [
      'import os; open(os.environ["FILESYSTEM_TEST_DIR"] + "/b")',
      { message: expect.stringContaining('{{root}}/b') },
    ],
    ['import os; os.kill(os.getpid(), 9)', { message: expect.stringContaining('SIGKILL') }],
    ['while True: print("x" * 10000)', { message: expect.stringContaining('printed more') }],
  ])('%j is an error, not a failure', async (source, error) => {
    expect(await judge(source)).toMatchObject({ verdict: 'error', error });
  });

  test('that prints a great deal loses none of its checks', async () => {
    const run = await judge('print("x" * 300000); print("FAIL middle: no"); print("x" * 300000); exit(1)');
    expect(run.checks).toMatchObject([{ name: 'middle', status: 'fail' }]);
    expect(run.stdout.length).toBeLessThan(300_000);
  });

  test('that never ends is an error, with what it had printed', async () => {
    const run = await judge('print("PASS early")\nwhile True: pass', { timeoutSeconds: 4 });
    expect(run).toMatchObject({ verdict: 'error', checks: [{ name: 'early' }] });
    expect(run.error.message).toContain('timed out');
  });

  test('has each check placed at its line', async () => {
    const source =
      'def check_a_moved(): print("PASS a_moved")\ncheck_a_moved()\nprint("FAIL", "the rest" + ": expected 1, found: 2")';
    expect((await judge(source)).checks).toEqual([
      { name: 'a_moved', status: 'pass', line: 1 },
      { name: 'the rest', status: 'fail', message: 'expected 1, found: 2', line: 3 },
    ]);
  });

  test("gets MCPMark's contract and its side files, but no solution and no key", async () => {
    vi.stubEnv('OPENAI_API_KEY', 'secret');
    const source = `
import json, os, pathlib, pickle, sys
import helper
class Local: pass
pickle.dumps(Local())
here = pathlib.Path(__file__).parent
messages = json.load(open(os.environ["MCP_MESSAGES"]))
print(json.dumps({
    "name": __name__,
    "helper": helper.VALUE,
    "state": sorted(os.listdir(os.environ["FILESYSTEM_TEST_DIR"])),
    "private": [(here / "solution.yaml").exists(), "OPENAI_API_KEY" in os.environ, pathlib.Path.cwd() == here],
    "items": [item.get("type", "user") for item in messages],
    "answer": messages[-1]["content"][0]["text"],
}))`;
    const run = await judge(source, {
      steps: [write('b.txt', 'b'), { answer: '✅ 12' }],
      asIf: { files: { 'helper.py': 'VALUE = 1' } },
    });
    vi.unstubAllEnvs();
    expect(JSON.parse(run.stdout)).toEqual({
      name: '__main__',
      helper: 1,
      state: ['a.txt', 'b.txt'],
      private: [false, false, false],
      items: ['user', 'function_call', 'function_call_output', 'message'],
      answer: '✅ 12',
    });
  });

  test('cannot affect the next run by what it writes', async () => {
    const verifier = `
import os, pathlib, sys
marks = [pathlib.Path(os.environ["FILESYSTEM_TEST_DIR"], "mark"), pathlib.Path(__file__).with_name("mark")]
seen = any(mark.exists() for mark in marks)
for mark in marks: mark.touch()
sys.exit(seen)`;
    const { api } = await startWithTask({ a: 'a' }, { verifier });
    const { results } = await finish(api.verifier.run({ task: 'job', attempts: [[], []] }));
    expect(results.map(({ verdict }) => verdict)).toEqual(['pass', 'pass']);
  });
});
