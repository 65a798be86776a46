import { expect, it } from 'vitest';
import { write } from '../support/engine.ts';
import { plant, REPORT, SOLUTION } from './planted.ts';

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
