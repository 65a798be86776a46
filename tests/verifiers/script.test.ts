import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { startWithTask, write } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';

const HEADER = 'from pathlib import Path\nfrom taskwright import *\nroot = Path(variables["root"])\n';

async function run(body, files = { 'a.txt': 'é {{root}}' }) {
  const { api } = await startWithTask(files);
  const source = body === undefined ? await api.script.template({ task: 'job' }) : HEADER + body;
  return finish(api.script.run({ task: 'job', source }));
}

describe.skipIf(lacks('python'))('a solution script', () => {
  test('computes a grade for each of 150 students', async () => {
    const scores = Object.fromEntries(
      Array.from({ length: 150 }, (_, n) => [`s/${n + 100}/score`, String(n)]),
    );
    const result = await run(
      `
for score in sorted(root.glob("s/*/score")):
    print(".", end="")
    call("write_file", path=score.with_name("grade"), content="pass" if int(score.read_text()) >= 50 else "fail")
answer(100)`,
      scores,
    );
    expect(result).toMatchObject({ output: '.'.repeat(150), error: undefined });
    expect(result.steps).toHaveLength(151);
    expect(result.steps.slice(49, 51)).toEqual([write('s/149/grade', 'fail'), write('s/150/grade', 'pass')]);
    expect(result.steps.at(-1)).toEqual({ answer: '100' });
  });

  test('keeps neither reads nor failed calls, and copies text exactly', async () => {
    const { steps } = await run(`
try: call("move_file", source=root / "gone", destination=root / "b")
except ToolError: pass
call("write_file", path=root / "b.txt", content=call("read_text_file", path=root / "a.txt"))`);
    expect(steps).toEqual([write('b.txt', 'é {{literal:root}}')]);
  });

  test('that crashes, or writes without a tool, says so', async () => {
    expect((await run('call("nope")')).error).toMatchObject({
      line: 4,
      message: expect.stringContaining('no tool'),
    });
    expect((await run('(root / "b").touch()')).error.message).toMatch(/without a tool/);
  });

  test('starts from a template that works', async () => {
    expect(await run()).toMatchObject({ steps: [write('index.txt', 'a.txt\n')], error: undefined });
  });
});
