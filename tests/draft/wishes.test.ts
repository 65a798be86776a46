import { describe, expect, test } from 'vitest';
import { wishesFor } from '#engine/verifiers/rules/wishes.ts';
import { lacks } from '../support/programs.ts';
import { meant } from './meant.ts';

const orderIn = (sentence) => wishesFor(`Write out.txt. ${sentence}`, ['out.txt']).get('out.txt').order;

test.each([
  'A part comes after the parts that it is made of.',
  'Name each course before any that builds on it.',
  'List the open tickets before the closed ones.',
  'Put managers before staff.',
  'A parent precedes its children.',
  'Give the stops in the sequence of the trip.',
  'Fruit first, then vegetables.',
  'First the adults, then the children.',
  'Rank the teams.',
  'Put the newest at the top.',
  'Keep it chronological.',
])('an order is asked for by: %s', (sentence) => expect(orderIn(sentence)).toBe(sentence));

test.each([
  'List the invoices dated before March.',
  'Read the policy before you start.',
  'First read the notes, then list the names.',
  'The header comes first, then the rows.',
  'Give the sequence number of each.',
  'Keep only the newest at the top level.',
  'Leave the largest at the top of the folder.',
])('no order is asked for by: %s', (sentence) => expect(orderIn(sentence)).toBeUndefined());

test.each([
  ['Move the oldest first. Write out.csv, one row for each, in any order.', undefined],
  ['Sort by team. In out.csv, the rows within a team may be in any order.', 'Sort by team.'],
  ['Sort by team. Write out.csv, with its columns in any order.', 'Sort by team.'],
])("only a waiver of all of a file's rows outranks what came before: %s", (instruction, order) =>
  expect(wishesFor(instruction, ['out.csv']).get('out.csv').order).toBe(order),
);

describe.skipIf(lacks('python'))('a draft', () => {
  const list = '- Cy\n- Di\n';

  test('frees a heading that nobody gave', async () => {
    const { passing } = await meant('List the guests in out.md.', 'out.md', `# Our party\n\n${list}`);
    const right = [list, `## Guests\n${list}`];
    const wrong = ['# Our party\n', `- Bo\n${list}`, '# Cy\n- Di\n'];
    expect(await passing([...right, ...wrong])).toMatchObject({ passed: right, disputed: [] });
  });

  test('keeps a heading that the state gives', async () => {
    const { passing } = await meant('List the guests in out.md.', 'out.md', `# Hello\n\n${list}`);
    expect(await passing([list])).toMatchObject({ passed: [], disputed: [] });
  });

  test('is not tried with other line ends where characters are counted', async () => {
    const { passing } = await meant('Write two lines of equal character counts to out.txt.', 'out.txt', list);
    expect((await passing([])).causes).toEqual(['another-order']);
  });

  test.each([
    ['', ['Wait: 2.5 min\nCalls: 4\n']],
    ['Use one decimal place.', ['Wait: 2.5 min\nCalls: 4\n']],
    ['Write no units.', []],
  ])('allows only the unit that was asked for. %s', async (more, passed) => {
    const text = 'Wait: 2.5\nCalls: 4\n';
    const { passing } = await meant(`In out.txt give Calls, and Wait in minutes. ${more}`, 'out.txt', text);
    const others = ['2.5 min', '2.5 hours', '2.6 min', '2.5 or 3'].map((each) => text.replace('2.5', each));
    expect(await passing([...others, text.replace('4', '4 min')])).toMatchObject({ passed, disputed: [] });
  });

  test('advises a format that names its file', async () => {
    const { outputs } = await meant('Explain it in out.md.', 'out.md', 'The oven was too cold that night.\n');
    expect((await outputs())[0].advice.format).toMatch(/^In `out\.md`, give each fact/);
  });
});
