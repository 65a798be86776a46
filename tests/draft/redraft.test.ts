import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readVerifierModule } from '#engine/environments/assets.ts';
import { ENVIRONMENTS } from '#engine/environments/registry.ts';
import { sourceOf, statementsOf } from '#engine/verifiers/draft/statements.ts';
import { finish } from '#shared/job.ts';
import { mkdir, move, write } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';
import { drafted } from './drafted.ts';

const DESK = { 'notes.txt': 'old\n', 'inbox/a.txt': 'a\n' };
const FIRST = [
  mkdir('done'),
  move('inbox/a.txt', 'done/a.txt'),
  write('one.txt', 'one\n'),
  write('two.txt', 'two\n'),
];
const SECOND = [
  mkdir('done'),
  move('inbox/a.txt', 'done/a.txt'),
  write('one.txt', 'uno\n'),
  write('two.txt', 'dos\n'),
];
const solution = (steps) => ({ 'solution.yaml': JSON.stringify(steps) });
const checkIn = (source, name) => statementsOf(source).find(({ key }) => key === `check_${name}`)?.code;

const OWN = `# The office is strict about this.
@unwrapped
def check_notes_are_short() -> None:
    text = """
def check_not_one():
"""

    assert text and frozen("limit") > len(read_text("notes.txt")) + LIMIT`;

describe.skipIf(lacks('python'))('redrafting', () => {
  test('keeps what the expert wrote, refreshes the rest, and then changes nothing', async () => {
    const { api, files, source, draft, save } = await drafted(DESK, FIRST);
    const edited = checkIn(source, 'wrote_two_txt').replace(
      /\n {4}[^"][\s\S]*/,
      '\n    read_text("two.txt")  # Any text.',
    );
    const prelude = 'import textwrap\n\nLIMIT = 1\n\n\ndef unwrapped(check):\n    return check';
    await save({
      'verify.py': source
        .replace(checkIn(source, 'wrote_two_txt'), `${edited}\n\n\n${OWN}`)
        .replace(`\n\n\n${checkIn(source, 'made_folder_done')}`, `\n${prelude}`)
        .replace('def check_wrote_one_txt', '# Ask Ada about this one.\n$&'),
      'expected.json': files['expected.json'].replace('{', '{\n  "limit": 12345678901234567890,'),
      ...solution([...SECOND, write('three.txt', 'tres\n')]),
    });

    const { files: next, warnings } = await finish(api.verifier.draft({ task: 'job' }));
    for (const kept of [`${edited}\n`, OWN, prelude, '# Ask Ada about this one.\ndef check_wrote_one_txt']) {
      expect(next['verify.py']).toContain(kept);
    }
    expect(checkIn(next['verify.py'], 'wrote_one_txt')).toContain('uno');
    expect(checkIn(next['verify.py'], 'wrote_three_txt')).toContain('tres');
    expect(next['verify.py']).not.toContain('made_folder_done');
    expect(next['expected.json']).toContain('"limit": 12345678901234567890,');
    expect(warnings).toEqual([expect.stringContaining('check_wrote_two_txt')]);

    await save(next);
    expect(await draft()).toEqual(next);
    const attempts = [[...SECOND, write('three.txt', 'tres\n')]];
    const { results } = await finish(api.verifier.run({ task: 'job', attempts }));
    expect(results).toMatchObject([{ verdict: 'pass' }]);
    expect(results[0].checks).toContainEqual(expect.objectContaining({ name: 'notes_are_short' }));
  });

  test('gives the plain draft over one that was only reformatted, and over a stranger', async () => {
    const { files, source, draft, save } = await drafted(DESK, FIRST);
    await save(solution([write('notes.txt', 'new\n')]));
    const plain = await draft();
    const reformatted = source.replace(
      /expect_moved\((".*"), (".*")\)/,
      'expect_moved(\n        $1,\n        $2,\n    )',
    );
    expect(reformatted).not.toBe(source);
    for (const script of [
      reformatted.replaceAll('\n', '\r\n'),
      'import sys\n\n\ndef main():\n    sys.exit(0)\n',
    ]) {
      await save({ ...files, 'verify.py': script });
      expect(await draft()).toEqual(plain);
    }
  });

  test('refuses a side file that it cannot read, and so loses none of it', async () => {
    const { files, draft, save } = await drafted(DESK, FIRST);
    await save({ ...files, 'expected.json': files['expected.json'].replace('{', '{ "mine": 1') });
    await expect(draft()).rejects.toThrow(/expected.json is not JSON .* Mend it/);
  });

  test('names a step that failed, and cites only the requirements that the solution meets', async () => {
    const instruction =
      'Move `inbox/a.txt` to `done`. Write `one.txt`. Write `summary.md`. Change nothing else.';
    const { api, files, source } = await drafted(DESK, [...FIRST.slice(0, 3), move('no', 'such')], {
      instruction,
    });
    expect(checkIn(source, 'moved_a_txt')).toContain('[R1]"""');
    expect(checkIn(source, 'wrote_one_txt')).toContain('[R2]"""');
    expect(checkIn(source, 'nothing_else_changed')).toContain('[R4]"""');
    expect(source).not.toContain('R3');
    expect(files['requirements.yaml']).toContain('R3');
    const { warnings } = await finish(api.verifier.draft({ task: 'job' }));
    expect(warnings).toEqual([expect.stringMatching(/^Step 4, move_file, failed/)]);
  });
});

describe('the templates', () => {
  const templates = readdirSync('templates/verifiers').flatMap((name) => /^(.*)\.py$/.exec(name)?.[1] ?? []);
  const common = templates.filter(
    (name) => !ENVIRONMENTS.some((each) => each.verifierTemplates.includes(name)),
  );

  const sourcesOf = ({ kind, verifierTemplates }) =>
    [...common, ...verifierTemplates].map((name) => readVerifierModule(kind, `${name}.py`));

  test('are taken apart with nothing lost', () => {
    const sources = [...new Set(ENVIRONMENTS.flatMap(sourcesOf))];
    expect(sources.map((source) => sourceOf(statementsOf(source)))).toEqual(sources);
  });

  test.each(ENVIRONMENTS)(
    'of $kind give each name one meaning, since they end up in one file',
    (environment) => {
      const names = sourcesOf(environment)
        .flatMap(statementsOf)
        .flatMap(({ kind, key }) => (kind === 'definition' ? [key] : []));
      expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
    },
  );
});
