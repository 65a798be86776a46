import { expect, test } from 'vitest';
import { Phrasing } from '#engine/environments/shapes/tables/draft/phrasing.ts';

test.each([
  ['own', 'Staff can read their own notes.', false],
  ['own', 'Add a policy named own.', true],
  ['own', 'Call the policy `own`.', true],
  ['own_notes', 'Add own_notes to the table.', true],
])('whether the name %s is demanded by: %s', (name, instruction, expected) => {
  expect(new Phrasing(instruction).prescribes(name)).toBe(expected);
});
