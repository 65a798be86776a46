import { cpSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { Engine } from '#engine/engine.ts';
import { EXPERT, mkdir, move, write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { planted, readGates, SHOP } from './wording.ts';

const TOTALS = 'customer,total\nAnn Lee,1124.50\nBob Roy,80.00\nCy Dunn,15.25\n';
const TO_LOGS = [mkdir('logs'), move('inbox/a.log', 'logs/a.log'), move('inbox/b.log', 'logs/b.log')];

const SOUND = {
  'one sentence': [
    'Add up the amounts in orders.csv and write the sum to total.txt.',
    [write('total.txt', '1219.75\n')],
  ],
  'a name with two dots': [
    'Make a backup of settings.ini called settings.ini.bak, then set the port to 9090 in the original.',
    [
      write('settings.ini.bak', SHOP['settings.ini']),
      write('settings.ini', SHOP['settings.ini'].replace('8080', '9090')),
    ],
  ],
  'details in later sentences': [
    'Read `orders.csv` first. Create `totals.csv` with the header `customer,total`. Write one row per customer. Sort by total, largest first. Amounts must have two decimals. Do not touch anything else.',
    [write('totals.csv', TOTALS)],
  ],
  'headings, numbered steps and boilerplate': [
    'Please use FileSystem tools to finish the following task:\n\n### Description\n\nThe inbox is a mess. Your task is to organize the logs.\n\n### Steps\n\n1. **Scan** the inbox for logs\n2. **Create a directory** named `logs`\n3. **Move all log files** into it\n4. **Leave other files** in their original location',
    TO_LOGS,
  ],
  'a chatty request for two things': [
    "Hi! I can't find anything any more. Could you move the .log files to a new folder called logs, and list their names in logs/index.txt, one per line? Thanks!",
    [...TO_LOGS, write('logs/index.txt', 'a.log\nb.log\n')],
  ],
  'a format example': [
    'Summarise the orders in `report.md`, in this format:\n\n```\n# Orders\nNumber of orders: <n>\nBest customer: <name>\n```',
    [write('report.md', '# Orders\nNumber of orders: 4\nBest customer: Ann Lee\n')],
  ],
  JSON: [
    'We need a file `stats.json`. It should be an object with the keys `orders` and `revenue`.',
    [write('stats.json', '{"orders": 4, "revenue": 1219.75}\n')],
  ],
  'an edit': [
    'The server should listen on port 9090. Update its settings, and change nothing else.',
    [write('settings.ini', '[server]\nport = 9090\nhost = localhost\n')],
  ],
  'a question': ['Who has spent the most with us? Reply with the name only.', [{ answer: 'Ann Lee' }]],
  'a choice': ['Which of Ann Lee, Bob Roy or Cy Dunn has spent the least?', [{ answer: 'Cy Dunn' }]],
  'a count with no word of where it goes': ['Count the orders over 100.', [{ answer: 'There are 2.' }]],
  'a question that a file answers': [
    'Who has ordered twice? Put their name in regular.txt.',
    [write('regular.txt', 'Ann Lee\n')],
  ],
  'a fact to find': [
    "Find the leader's email address and save it in `lead.txt`.",
    [write('lead.txt', 'ann@shop.example\n')],
  ],
  'a copy': [
    'Make a backup of the server settings as `settings.bak`.',
    [write('settings.bak', SHOP['settings.ini'])],
  ],
  'a run of rows': [
    'Write the orders of 80 or more to `large.csv`, with the same header.',
    [write('large.csv', 'id,customer,amount\n1,Ann Lee,120.50\n2,Bob Roy,80.00\n3,Ann Lee,1004.00\n')],
  ],
  'dictated text': [
    'Create `sign.txt` with this text:\n\n```\nClosed today\nBack on Monday\n```',
    [write('sign.txt', 'Closed today\nBack on Monday\n')],
  ],
  'names made by a rule': [
    'For each customer, write what they spent to a .txt file in `people`, named after them in lower case with underscores.',
    [
      mkdir('people'),
      write('people/ann_lee.txt', '1124.50\n'),
      write('people/bob_roy.txt', '80.00\n'),
      write('people/cy_dunn.txt', '15.25\n'),
    ],
  ],
  'a rename': [
    'Rename every log in `inbox` so that it starts with `old_`.',
    [move('inbox/a.log', 'inbox/old_a.log'), move('inbox/b.log', 'inbox/old_b.log')],
  ],
  'no verb that is known': ['Logs belong under logs/, not in the inbox.', TO_LOGS],
};

describe('a sound task raises nothing', () => {
  test.each(Object.entries(SOUND))('%s', async (_, [instruction, solution]) => {
    expect((await planted(SHOP, instruction, solution)).faults).toEqual([]);
  });

  test('the starter tasks', async () => {
    const root = folderWith();
    cpSync('task-library', root, { recursive: true });
    const engine = new Engine({});
    onTestFinished(() => engine.close());
    await apiFor(engine, EXPERT).workspace.open({ path: root });
    const { tasks } = engine.workspace;
    const ids = tasks.ids().filter((id) => tasks.get(id).state?.name === 'bakery-office');
    expect(ids.length).toBeGreaterThan(2);
    for (const id of ids) expect((await readGates(engine, id)).faults, id).toEqual([]);
  });
});
