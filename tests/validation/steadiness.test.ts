import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { move, startWithTask, write } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';

const FILES = { 'in.txt': 'one\ntwo\n', 'notes/keep.txt': 'keep\n', 'old.txt': 'old\n' };
const SOLUTION = [write('out.txt', 'Lines: 2\n'), move('old.txt', 'notes/old.txt')];

/** A verifier that passes the solution if `also` holds. */
const verifierWith = (also, before = '') => `
import datetime, locale, os, pathlib, sys, time
root = pathlib.Path(os.environ["FILESYSTEM_TEST_DIR"])
solved = (root / "out.txt").is_file()
${before}
sys.exit(0 if solved and (${also}) else 1)`;

async function validate(verifier, { plain, solution = SOLUTION } = {}) {
  const instruction = 'Write "Lines: N" to out.txt, for the lines of in.txt. Move old.txt to notes.';
  const { api } = await startWithTask(FILES, { instruction, solution, verifier });
  const [report] = (await finish(api.validation.run({ tasks: ['job'], plain }))).tasks;
  const gate = (name) => report.gates.find((each) => each.name === name);
  return { report, gate, causes: (name) => gate(name).faults.map(({ cause }) => cause) };
}

describe.skipIf(lacks('python'))('repeatable', () => {
  const soon = new Date(Date.now() + 100 * 86_400_000);
  test.each([
    ['time-zone', 'abs(time.timezone) < 14 * 3600'],
    ['time-zone', 'datetime.datetime.fromtimestamp(86400 * 10.4).day != 10'],
    ['date', `datetime.date.today().isoformat() < "${soon.toISOString()}"`],
    ['date', `datetime.datetime.now().timestamp() < ${soon / 1000}`],
    ['date', `time.time() - (root / "in.txt").stat().st_mtime < 86400 * 365`],
    ['locale', 'locale.setlocale(locale.LC_CTYPE) != "C"'],
    ['hash-seed', 'sys.flags.hash_randomization == 0 or list({"a", "b", "c", "d"}) == ["e"]'],
    ['working-folder', 'not os.listdir(".")'],
    ['fresh-sandbox', '"[" not in str(root)'],
  ])('finds that the verdict depends on the %s: %s', async (cause, also) => {
    const { gate, causes, report } = await validate(verifierWith(also));
    expect([gate('repeatable').status, causes('repeatable'), report.valid]).toEqual(['fail', [cause], false]);
  });

  test('does not claim that a time zone changed the verdict, where a run only passed a limit', async () => {
    const flood = 'if time.timezone == 12 * 3600: print("x" * 9_000_000)';
    const { gate } = await validate(verifierWith('True', flood));
    expect(gate('repeatable').faults.map(({ message }) => message)).toEqual([
      'The verifier passed one of its limits at UTC-12. If the machine was busy, validate again.',
    ]);
  });

  test('and read-only find a verifier that uses up what it checks', async () => {
    const { gate, causes } = await validate(verifierWith('True', 'if solved: (root / "out.txt").unlink()'));
    expect(causes('repeatable')).toEqual(['second-run']);
    expect(gate('read-only')).toMatchObject({
      status: 'fail',
      faults: [{ evidence: ['In the solved state, it removed out.txt'] }],
    });
  });

  test("passes a steady verifier, also if the solution writes the sandbox's own path", async () => {
    const also =
      '(root / "out.txt").read_text() == str(root) and isinstance(datetime.datetime.min, datetime.date)';
    const { gate } = await validate(verifierWith(also), { solution: [write('out.txt', '{{root}}')] });
    expect(['solution-passes', 'repeatable', 'read-only'].map((name) => gate(name).status)).toEqual([
      'pass',
      'pass',
      'pass',
    ]);
  });
});

describe.skipIf(lacks('python'))('the fast path gives the same report as the plain one', () => {
  const remembering = `
import builtins
marks = [pathlib.Path(place, "mark") for place in (os.environ["TMPDIR"], os.path.dirname(__file__), root / "notes")]
fresh = not any(mark.exists() for mark in marks) and not hasattr(builtins, "mark")
builtins.mark = 1
for mark in marks:
    if mark.parent.is_dir(): mark.touch()`;

  test.each([
    [
      'a lax verifier that crashes on some mutants',
      verifierWith('int((root / "out.txt").read_text().split()[1]) == 2'),
    ],
    ['one that tries to remember', verifierWith('fresh', remembering)],
  ])('for %s', async (_, verifier) => {
    const comparable = ({ report }) => ({ ...report, digest: '', validatedAt: '', durationMs: 0 });
    const [fast, plain] = await Promise.all([validate(verifier), validate(verifier, { plain: true })]);
    expect(fast.report.mutants.total).toBeGreaterThan(10);
    expect(comparable(fast)).toEqual(comparable(plain));
  });
});

describe.skipIf(lacks('python'))('solution-passes', () => {
  test("warns of a failed call, and of arguments outside a tool's schema", async () => {
    const forced = { tool: 'write_file', arguments: { ...SOLUTION[0].arguments, force: true } };
    const { gate } = await validate(verifierWith('True'), { solution: [move('gone', 'b'), forced] });
    expect(gate('solution-passes')).toMatchObject({
      status: 'warn',
      faults: [{ cause: 'failed-call' }, { evidence: [expect.stringMatching(/write_file.*force/)] }],
    });
  });

  test('fails a goal that no tool can reach', async () => {
    const solution = [...SOLUTION, { tool: 'delete_file', arguments: { path: '{{root}}/in.txt' } }];
    const { gate } = await validate(verifierWith('not (root / "in.txt").exists()'), { solution });
    expect([gate('solution-passes').status, gate('rejects-wrong').status]).toEqual(['fail', 'skipped']);
  });

  test('calls a missing package an error, and not a wrong answer', async () => {
    const { causes } = await validate('import no_such_package');
    expect([causes('untouched-fails'), causes('solution-passes')]).toEqual([['no-verdict'], ['no-verdict']]);
  });
});
