import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toYaml } from '#engine/support/yaml.ts';
import { finish } from '#shared/job.ts';
import { write } from '../support/engine.ts';
import { writeFiles } from '../support/folders.ts';
import { causesOf, INSTRUCTION, plant, REPORT, SOLUTION, verifierWith } from './planted.ts';

const UNGUARDED = { untouched: 'True' };
const ROWS = '[row.replace(",", ": ") for row in lines("orders.csv")[1:]]';
const taskFiles = (root, files) => writeFiles(join(root, 'tasks/job'), files);

it('passes a sound verifier, and says which check caught each mutant', async () => {
  const { wrong, right, mutants } = await (await plant()).validate();
  expect([wrong, right]).toMatchObject([
    { status: 'pass', faults: [], message: `Rejects ${mutants.total} mutants.` },
    { status: 'pass', faults: [] },
  ]);
  expect(mutants).toMatchObject({ rejected: mutants.total, survived: 0, crashed: 0, sampled: false });
  expect(mutants.total).toBeGreaterThan(70);
  expect(mutants.results.find(({ cause }) => cause === 'moved-file-emptied').caughtBy).toEqual(['moved']);
});

describe('finds a verifier that', () => {
  it.each([
    [
      'lets unrelated files be damaged',
      UNGUARDED,
      ['untouched-file-emptied', 'untouched-file-edited', 'untouched-deleted'],
    ],
    [
      'compares untouched files by size',
      { untouched: 'all(len(text(path)) == len(STATE[path]) for path in KEPT) and "spare" in found' },
      ['untouched-file-edited'],
    ],
    [
      'only asks that a moved file exists',
      { moved: '"paid/bill.txt" in found' },
      ['moved-file-emptied', 'moved-file-corrupted', 'copied-not-moved', 'wrong-kind'],
    ],
    [
      'parses a summary line and never compares it',
      {
        report:
          'sorted(re.sub(r"Total: \\d+", "T", line) for line in lines("report.txt")) == ["Ada: 120", "Brook: 345", "Cyril: 678", "T"]',
      },
      ['number-changed'],
    ],
    [
      'looks for each value anywhere',
      { report: `all(word in text("report.txt") for word in ${JSON.stringify(REPORT.match(/\w+/g))})` },
      ['values-swapped', 'line-duplicated', 'line-added'],
    ],
    [
      'works out what it expects from the input',
      {
        ...UNGUARDED,
        report: `sorted(line for line in lines("report.txt") if "Total" not in line) == sorted(${ROWS})`,
      },
      ['blanked-together', 'corrupted-together'],
    ],
    [
      'only looks for the edit',
      { settings: '"mode: final" in text("settings.txt")' },
      ['kept-line-changed', 'edit-misplaced'],
    ],
    ['forgets a change', { settings: 'True' }, ['change-undone', 'output-emptied', 'wrong-content']],
    [
      'accepts a reply that lists several answers',
      { answer: '"1143" in answer' },
      ['answer-hedged', 'answer-wrong'],
    ],
    ['never reads the answer', { answer: 'True' }, ['answer-wrong', 'answer-empty', 'answer-missing']],
  ])('%s', async (_, holes, causes) => {
    const { wrong, valid } = await (await plant(holes)).validate();
    expect([wrong.status, valid]).toEqual(['fail', false]);
    expect(causesOf(wrong)).toEqual(expect.arrayContaining(causes));
  });
});

it('groups survivors in plain words, with patches, and waivers outlive a new recording', async () => {
  const { api, root, validate } = await plant(UNGUARDED);
  const { wrong, mutants } = await validate();
  const emptied = wrong.faults.find(({ cause }) => cause === 'untouched-file-emptied');
  expect(emptied).toMatchObject({
    kind: 'survivors',
    place: 'untouched files',
    count: 3,
    message: 'Still passes when an unrelated file is emptied.',
  });
  expect(emptied.witnesses.flatMap(({ changes }) => changes)).toContainEqual({
    summary: 'edited inbox/menu.txt',
    patch: '@@ -1,1 +1,0 @@\n-Soup and bread.',
  });

  for (const { cause, place } of wrong.faults) {
    await api.waiver.add({ task: 'job', fault: { gate: wrong.name, cause, place }, reason: 'Out of scope.' });
  }
  const reordered = `${REPORT.trim().split('\n').reverse().join('\n')}\n`;
  taskFiles(root, {
    'solution.yaml': toYaml([...SOLUTION.slice(1, -1), write('report.txt', reordered), { answer: '1143' }]),
  });
  const again = await validate();
  expect(mutants.survived).toBeGreaterThan(0);
  expect(again).toMatchObject({ wrong: { status: 'pass' }, mutants: { survived: 0 } });
  expect(again.mutants.waived + again.mutants.rejected).toBe(again.mutants.total);
});

it('warns once of strays, and stops asking when one is kept as valid', async () => {
  const { validate, addExample } = await plant({
    stray:
      'found - {"scratch-notes.txt"} <= {*STATE, *"report.txt paid paid/bill.txt inbox far far/away spare".split()}',
  });
  const { wrong, valid } = await validate();
  expect([wrong.status, valid, causesOf(wrong)]).toEqual(['warn', true, ['stray-item']]);

  await addExample('valid', 'Notes are fine', { witness: wrong.faults[0].witnesses[0].key });
  expect(await validate()).toMatchObject({
    wrong: { status: 'pass' },
    right: { status: 'pass', message: expect.stringContaining('1 valid example') },
  });
  await expect(addExample('valid', 'Again', { witness: wrong.faults[0].witnesses[0].key })).rejects.toThrow(
    'Validate it again',
  );
});

it('counts a crash as a rejection, and shows it apart', async () => {
  const { wrong, mutants } = await (await plant({ strict: '(root / "inbox/menu.txt").stat()' })).validate();
  expect(mutants.crashed).toBeGreaterThan(0);
  expect([wrong.status, mutants.rejected]).toEqual(['pass', mutants.total]);
  expect(wrong.message).toContain(`crashes on ${mutants.crashed}`);
});

it('does not score a run that hits a limit, and fails if it has to give up', async () => {
  const flood = `all(map(text, KEPT)) or any(print("x" * 99999) for _ in iter(int, 1))`;
  const { wrong, mutants } = await (await plant({ flood })).validate();
  expect([wrong.status, causesOf(wrong)]).toEqual(['fail', ['unscored']]);
  expect(mutants.unscored).toBeGreaterThan(20);
  expect(mutants.total + mutants.unscored).toBe(mutants.results.length);
});

it('fails on an accepted wrong example, from calls or from a sandbox', async () => {
  const { api, root, validate, addExample } = await plant({ answer: 'True' });
  await addExample('wrong', 'Off by far', { calls: [...SOLUTION.slice(0, -1), { answer: '7' }] });
  const { id } = await api.sandbox.open({ task: 'job' });
  await finish(api.sandbox.replay({ sandbox: id, steps: SOLUTION.slice(0, -1) }));
  await addExample('wrong', 'Shrugs', { sandbox: id, answer: 'No idea.' });

  const failures = (await validate()).wrong.faults.filter(({ kind }) => kind === 'failure');
  expect(failures.map(({ message }) => message)).toEqual([
    'The wrong example "Off by far" passes.',
    'The wrong example "Shrugs" passes.',
  ]);

  taskFiles(root, { 'verify.py': verifierWith() });
  expect((await validate()).wrong).toMatchObject({
    status: 'pass',
    message: expect.stringContaining('2 wrong examples'),
  });
});

it('says so when an example no longer fits', async () => {
  const { root, validate } = await plant();
  const diff = { files: [{ type: 'file-removed', path: 'old-report.txt' }] };
  taskFiles(root, {
    'examples/a.yaml': toYaml({ label: 'wrong', diff }),
    'examples/b.yaml': toYaml({ label: 'valid', diff }),
  });
  const { wrong, right } = await validate();
  for (const { status, faults } of [wrong, right]) {
    expect([status, faults]).toMatchObject([
      'fail',
      [{ kind: 'failure', cause: 'example-misfit', evidence: [expect.stringContaining('old-report.txt')] }],
    ]);
  }
});

it('is skipped until the solution passes', async () => {
  const { wrong, right } = await (await plant({ never: 'False' })).validate();
  expect([wrong.status, right.status]).toEqual(['skipped', 'skipped']);
});

it.each([
  ['files and a total', INSTRUCTION, SOLUTION],
  [
    'labelled figures',
    'How many orders are small, and how many are large?',
    [{ answer: 'Small: 1, large: 2.' }],
  ],
  ['a ranking', 'Tell me the customers in order, largest amount first.', [{ answer: 'Cyril, Brook, Ada' }]],
  ['a file name', 'Which file holds the bill? Reply with its path.', [{ answer: 'It is inbox/bill.txt.' }]],
  ['a yes', 'Is the bill paid? Answer yes or no.', [{ answer: 'Yes.' }]],
  [
    'a path in a file',
    'Write the full path of the bill to found.txt.',
    [write('found.txt', '{{root}}/inbox/bill.txt\n')],
  ],
])('finds no fault in a draft for %s', async (_, instruction, solution) => {
  const { api, root, validate } = await plant({}, { instruction, solution, verifier: undefined });
  taskFiles(root, (await finish(api.verifier.draft({ task: 'job' }))).files);
  const { wrong, right } = await validate();
  expect([wrong, right]).toMatchObject([
    { status: 'pass', faults: [] },
    { status: 'pass', faults: [] },
  ]);
});
