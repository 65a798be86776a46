import { join } from 'node:path';
import { expect, it } from 'vitest';
import { toYaml } from '#engine/support/yaml.ts';
import { write } from '../support/engine.ts';
import { writeFiles } from '../support/folders.ts';
import { causesOf, INSTRUCTION, plant, REPORT, SOLUTION, verifierWith } from './planted.ts';

const BY_BYTES = { report: `text("report.txt") == ${JSON.stringify(REPORT)}` };

it('fails on a rejected valid example, and names the check', async () => {
  const { validate, addExample } = await plant(BY_BYTES);
  const calls = [write('report.txt', REPORT.replace('1143', '1,143')), ...SOLUTION.slice(1)];
  await addExample('valid', 'With a comma', { calls });
  const { right, valid } = await validate();
  expect([right.status, valid]).toEqual(['fail', false]);
  expect(right.faults[0]).toMatchObject({
    kind: 'failure',
    message: 'The valid example "With a comma" is rejected.',
    evidence: ['report'],
  });
});

it('warns of a verifier that is too strict, and the waiver outlives a new recording', async () => {
  const { api, root, validate } = await plant(BY_BYTES);
  const { right, valid } = await validate();
  expect([right.status, valid]).toEqual(['warn', true]);
  expect(causesOf(right)).toEqual(expect.arrayContaining(['crlf', 'final-newline', 'another-order']));
  expect(right.faults.find(({ cause }) => cause === 'crlf')).toMatchObject({
    message: 'Fails when a file has Windows line ends.',
    evidence: ['The check "report" fails.'],
    witnesses: [{ changes: [{ summary: 'edited report.txt' }, { summary: 'edited settings.txt' }] }],
  });

  for (const { cause, place } of right.faults) {
    await api.waiver.add({ task: 'job', fault: { gate: right.name, cause, place }, reason: 'Meant.' });
  }
  const [before, after] = [REPORT, REPORT.replace('Total', 'Sum')];
  writeFiles(join(root, 'tasks/job'), {
    'solution.yaml': toYaml([write('report.txt', after), ...SOLUTION.slice(1)]),
    'verify.py': verifierWith({
      report: BY_BYTES.report.replace(JSON.stringify(before), JSON.stringify(after)),
    }),
  });
  expect((await validate()).right.status).toBe('pass');
});

it('finds a verifier that rejects a typographic quote', async () => {
  const { validate } = await plant(
    { note: `lines("note.txt") == ["Owner: Dana O'Neil"]`, stray: 'True' },
    { solution: [write('note.txt', "Owner: Dana O'Neil\n"), ...SOLUTION] },
  );
  expect(causesOf((await validate()).right)).toEqual(['typographic-quotes']);
});

it('tries another order as wrong, and not as valid, where one is asked for', async () => {
  const instruction = INSTRUCTION.replace(
    '\n',
    ' Sort the lines of report.txt from the largest amount to the smallest.\n',
  );
  const { wrong, right } = await (await plant({}, { instruction })).validate();
  expect([causesOf(wrong), causesOf(right)]).toEqual([['wrong-order'], []]);
});
