import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ANSWER } from '#shared/example.ts';
import { finish } from '#shared/job.ts';
import { write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacks, programPath } from '../support/programs.ts';
import { drafted } from './drafted.ts';

const DESK = { 'notes.txt': 'old\n' };

/** Judges many replies in one Python, and gives those that pass. */
function accepted(files, replies) {
  const judge = `
import json, sys, verify
def passes(reply):
    verify.final_reply = lambda: reply.replace('{{root}}', str(verify.root()))
    try:
        verify.check_final_answer()
    except verify.Mismatch:
        return False
    return True
print(json.dumps([reply for reply in json.load(sys.stdin) if passes(reply)]))`;
  const { stdout, stderr } = spawnSync(programPath('python'), ['-c', judge], {
    cwd: folderWith(files),
    env: { FILESYSTEM_TEST_DIR: join(folderWith(), 'desk'), PYTHONUTF8: '1' },
    input: JSON.stringify(replies),
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

const CASES = [
  {
    ask: 'What is the total of the March 2024 invoices?',
    answer: 'The total is 1,204.50.',
    right: [
      '1204.5',
      'I summed the 12 invoices; the total is £1,204.50',
      'Maybe 3. <answer>1204.50</answer>',
      '500 + 704.50 = 1,204.50',
      'The invoices for March 2024 come to **$1,204.50**.',
      'Invoices: 12\nTotal: 1204.50',
      'It is 1,204.50, not 1,300.',
      'There are 12 invoices, totalling 1,204.50 pounds.',
      '1,204.50 across 3 files',
    ],
    wrong: [
      '1,204.51',
      '11,204.50',
      '-1,204.50',
      '1,204.50 or 1,300',
      '1,300 or 1,204.50',
      '1,204.50, 1,300',
      'The total is not 1,204.50.',
      "It isn't £1,204.50",
      'Done.',
      'More than 1,204.50',
      'The total is 1,300; I first got 1,204.50.',
      '1,204.50 million',
      'Maybe 1,204.50',
      '1,204.50 is wrong.',
      'Invoices: 1,204.50\nTotal: 12',
      '1,204.50-1,300',
      '<answer>1,204.50</answer><answer>3</answer>',
      '<answer>9</answer> 1,204.50',
      'Between 1,204.50 and 1,300',
      'The total is 1,204.50. The total is 1,205.50.',
      '1204',
      '1,204.50?',
      "I don't think the total is 1,204.50",
    ],
  },
  {
    ask: 'How many invoices are over 100? Reply with the number.',
    answer: '7',
    right: [
      'Seven.',
      '7 of the 12 invoices are over 100.',
      'I checked 12 invoices and found 7.',
      'There are 7 invoices over 100, from 3 suppliers.',
      '7.0',
    ],
    wrong: [
      '17',
      '12 invoices in 7 folders',
      '5 of the 7 invoices',
      '7 or 8',
      '7, 8',
      'At least 7',
      '7.5',
      'seventeen',
      '0.7',
      '7 and 100',
    ],
  },
  {
    ask: 'Who sold the most?',
    answer: 'Alice Smith, with 4,300 in sales.',
    right: [
      'alice smith',
      'The top seller is Alice Smith.',
      'Alice Smith sold the most in March, ahead of Bob Jones.',
      'Top Seller: "Alice Smith"',
    ],
    wrong: [
      'Bob Jones',
      'Alice Smithson',
      'Alice Smith and Bob Jones',
      'Bob, Alice Smith',
      'Bob Jones, ahead of Alice Smith',
      'Bob Jones is the top seller. Alice Smith came second.',
      'Alice Smith is not the top seller',
      'Alice Smith or somebody else',
      'Alice Smith\nBob',
    ],
  },
  {
    ask: 'Which services fail?',
    answer: 'The failing services are billing, auth and search.',
    right: [
      'auth, billing, search',
      'These fail:\n- search\n- auth\n- billing',
      '["billing", "auth", "search"]',
      'Billing, auth and search are failing. The rest are fine.',
    ],
    wrong: [
      'billing and auth',
      'billing, auth, search, mail',
      'The failing services are mail, billing, auth and search.',
      'billing, auth, search and mail are failing',
      '- billing\n- auth\n- search\n- the one for mail',
      'billing and auth, but not search',
      'billing, auth or search',
    ],
  },
  {
    ask: 'Tell me the three largest files, largest first.',
    answer: '1. a.txt\n2. docs/b.md\n3. c.csv',
    right: ['a.txt, docs/b.md, c.csv', '`{{root}}/a.txt` (9 KB), `./docs/b.md` (4 KB) and `c.csv` (1 KB)'],
    wrong: [
      'docs/b.md, a.txt, c.csv',
      'a.txt, old/b.md, c.csv',
      'a.txt, docs/b.md, c.csv, d.csv',
      'a.txt, docs/b.md, c.csv.bak',
      'a.txt, docs/b.md',
    ],
  },
  {
    ask: 'How many invoices are paid, and how many unpaid?',
    answer: 'Paid: 7\nUnpaid: 5',
    right: ['5 unpaid and 7 paid', '7, 5', 'Of the 12 invoices, 7 are paid and 5 are unpaid.'],
    wrong: ['Paid: 5\nUnpaid: 7', '5, 7', 'Paid: 7', '7 unpaid and 5 paid', 'Paid: 7\nUnpaid: 5\nUnpaid: 6'],
  },
  {
    ask: 'Do the totals match?',
    answer: 'Yes, they match.',
    right: ['yes', 'Yes - there are no differences.', 'The answer is yes.'],
    wrong: ['No.', 'No they do not', 'Yes and no.', 'Yes or no', 'They do not match.'],
  },
  {
    ask: 'When does the lease expire?',
    answer: 'It expires on March 5, 2025.',
    right: ['2025-03-05', 'On the 5th of March 2025.', '5 Mar 2025'],
    wrong: ['2025-05-03', 'March 2025', 'March 5, 2026', '2025-03-05, 2025-03-06'],
  },
  {
    ask: 'Which is larger, a.txt or b.txt?',
    answer: 'b.txt is larger.',
    right: ['b.txt', 'b.txt is larger than a.txt.'],
    wrong: ['a.txt', 'a.txt is larger than b.txt', 'a.txt, b.txt', 'b.txt is small, and a.txt is larger'],
  },
  {
    ask: 'Which invoice is overdue? Give its number.',
    answer: 'INV-0042',
    right: [
      'The overdue invoice is `INV-0042`.',
      'inv-0042',
      'Invoice INV-0042 from Acme is 12 days overdue.',
    ],
    wrong: [
      'INV-0043',
      'INV-00421',
      'INV-0042 and INV-0007',
      'INV-0007, not INV-0042',
      'INV-0042 is not the one',
      'INV-0007 is overdue. INV-0042 was paid.',
    ],
  },
  {
    ask: 'Which service failed first?',
    answer: 'The culprit is the billing service.',
    right: ['billing', 'Billing failed first.', 'It was the billing service, at 14:02.'],
    wrong: [
      'auth',
      'billing or auth',
      'billing and auth',
      'billing-api',
      'auth, rather than billing',
      'The billing service and the auth service.',
      'It was auth. I also checked billing.',
    ],
  },
  {
    ask: 'Tell me the hours of each person.',
    answer: 'Alice: 30\nBob: 20\nCarol: 30',
    right: [
      'Bob worked 20 hours, Carol 30 hours and Alice 30 hours.',
      '| Alice | 30 |\n| Carol | 30 |\n| Bob | 20 |',
    ],
    wrong: [
      'Alice: 30\nBob: 20\nCarol: 20',
      'Alice: 20\nBob: 30\nCarol: 30',
      'Alice: 30\nBob: 20\nCarol: 30\nDan: 30',
      'Alice: 30\nBob: 20\nCarol:',
      'Alice: 30\nBob: 20\nCarol: 31',
    ],
  },
  {
    ask: 'Where is the key? Give the absolute path.',
    answer: '{{root}}/conf/a.yaml',
    right: ['It is in {{root}}/conf/a.yaml.'],
    wrong: ['conf/a.yaml', '{{root}}/old/conf/a.yaml', 'It is in {{root}}/conf/a.yaml, and also in b.yaml.'],
  },
  {
    ask: 'How large is the archive?',
    answer: '12 MB',
    right: ['12MB', 'It is 12 MiB.'],
    wrong: ['12 KB', '120 MB'],
  },
  {
    ask: 'How many invoices are overdue?',
    answer: '0',
    right: [
      'None.',
      'There are no overdue invoices.',
      'I found no late bills.',
      'I could not find any, so none.',
      'No invoices are overdue.',
      'No invoices are overdue, out of the 12 invoices.',
    ],
    wrong: [
      'I have no access to the invoices.',
      'I have no idea.',
      'There is no reliable way to tell.',
      'No invoices could be read.',
      'No invoices are paid, so all 5 invoices are overdue.',
      'No tool can list invoices.',
    ],
  },
  {
    ask: 'How many invoices are unpaid?',
    answer: '1',
    right: ['Just one.', 'One of the invoices is not paid.', 'Not paid: one'],
    wrong: ['I could not open one of the files.', "I don't know which one.", 'There is no one to ask.'],
  },
  {
    ask: 'Which state sold the most?',
    answer: 'Virginia',
    right: ['The state is Virginia.', 'Virginia, ahead of West Virginia.', 'The Commonwealth of Virginia'],
    wrong: ['The state is West Virginia.', 'West Virginia', 'Virginia and West Virginia'],
  },
  {
    ask: 'Who signed it?',
    answer: 'York',
    right: ['It was Dr York.', 'Alice York signed it.'],
    wrong: ['New York'],
  },
  {
    ask: 'Which language is most used?',
    answer: 'C++',
    right: ['The language is C++.', 'c++', '**C++** is the most used.'],
    wrong: ['C', 'C#', 'C+', 'C++ and C#'],
  },
  {
    ask: 'What grade did Ada get?',
    answer: 'Ada got A- overall.',
    right: ['A-', 'She got an A−.', 'A\u2011', 'A minus'],
    wrong: ['A', 'A+', 'She got a B.'],
  },
  {
    ask: 'What grade did Bo get?',
    answer: 'B',
    right: ['The grade is B.', 'B - a good one'],
    wrong: ['B-', 'The grade is B+.'],
  },
  {
    ask: 'How many candidates actually applied? Do not guess.',
    answer: '12',
    right: ['There are 12 candidates.', '12 actually applied.'],
    wrong: ['My guess is 12.', 'Maybe 12 candidates.', '12 or 13 candidates'],
  },
  {
    ask: 'Which of the options could be removed?',
    answer: 'Turbo',
    right: ['The option is Turbo.', 'Turbo could be removed.'],
    wrong: ['Options: Turbo, Eco', 'It could be Turbo or Eco.', 'Perhaps Turbo'],
  },
  {
    ask: 'List the ids of the late orders.',
    answer: '101, 102, 103',
    right: ['101,102,103', 'They are 103,101,102.'],
    wrong: ['101,102', '101,102,103,104', '101102103'],
  },
  {
    ask: 'Which orders are late?',
    answer: '101,102,103',
    right: ['101, 102, 103', '103, 102 and 101', '102,101,103'],
    wrong: ['101,102', '101, 102, 103, 104', '101102103'],
  },
  {
    ask: 'Which invoices are late? Reply with their total.',
    answer: '101,102',
    right: ['101102'],
    wrong: ['102, 101'],
  },
  {
    ask: 'Find which customers are inactive and tell me their combined revenue.',
    answer: '120,450',
    right: ['120450', '$120,450.00'],
    wrong: ['450, 120'],
  },
  { ask: 'Report the sales numbers for March.', answer: '12,450', right: ['12450'], wrong: ['450, 12'] },
  { ask: 'What is the Pro version price?', answer: '4.50', right: ['4.5'], wrong: ['4.05'] },
  {
    ask: 'Which Python version does it need?',
    answer: '3.10',
    right: ['It needs Python 3.10.'],
    wrong: ['3.1'],
  },
];

describe.skipIf(lacks('python'))('an answer is compared by value', () => {
  test.for(CASES)('$ask', async ({ ask, answer, right, wrong }) => {
    const { files } = await drafted(DESK, [{ answer }], { instruction: ask });
    expect(accepted(files, [answer, ...right, ...wrong])).toEqual([answer, ...right]);
  });

  test.for([
    ['Put "new" in notes.txt.', 'Done.', false],
    ['How many notes are there? Write the number to notes.txt.', 'I wrote 3 to notes.txt.', false],
    ['Put "new" in notes.txt, and tell me when you have.', 'Done.', false],
    ['Put "new" in notes.txt, then report how many lines it had.', 'It had 1 line.', true],
  ])('%s', async ([instruction, answer, checked]) => {
    const { source } = await drafted(DESK, [write('notes.txt', 'new\n'), { answer }], { instruction });
    expect(source.includes('def check_final_answer')).toBe(checked);
  });

  test.for([
    [{ be: 'number', tolerance: 1 }, ['It comes to 1205.', '1204'], ['1206', '1204 or 1300']],
    [{ be: 'pattern', pattern: '.*\\d+\\.\\d\\d\\.' }, ['The total is 7.25.'], ['The total is unknown.']],
  ])("follows the expert's rule %j", async ([must, right, wrong]) => {
    const answer = 'The total is 1,204.50.';
    const { api, draft } = await drafted(DESK, [{ answer }], { instruction: 'What is the total?' });
    await finish(api.rule.set({ task: 'job', place: ANSWER, selection: { start: 13, end: 21 }, must }));
    expect(accepted(await draft(), [answer, ...right, ...wrong])).toEqual([answer, ...right]);
  });

  test('valid examples loosen it just enough', async () => {
    const instruction = 'Name the city of the head office, and its year of opening.';
    const { draft, save } = await drafted(DESK, [{ answer: 'Munich, 1998' }], { instruction });
    await save({ 'examples/german.yaml': 'label: valid\nanswer: München, 1998\n' });
    const right = ['It opened in 1998, in München.', 'Munich (1998)'];
    expect(accepted(await draft(), [...right, 'Berlin, 1998', 'München, 1999', 'München'])).toEqual(right);
  });
});
