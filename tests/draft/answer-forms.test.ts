import { describe, expect, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { lacks } from '../support/programs.ts';
import { drafted, failures } from './drafted.ts';

const block = (...lines) => `<answer>\n${lines.join('\n')}\n</answer>`;
const PAIRS = ['SKU|B071KC37VD', 'CartTotal|$1,668.50', 'Reviews|12', 'Cheapest|$1.04:Dark Mint', 'Count|12'];
const changed = (at, ...lines) => block(...PAIRS.toSpliced(at, 1, ...lines));

const FORMS = [
  {
    form: 'pairs with marks',
    instruction: 'Reply with the lines Grade|grade and Orders|ids.',
    answer: 'Grade|A-\nOrders|101, 102, 103',
    places: ['Grade', 'Orders'],
    right: ['grade|a−\nOrders|101,102,103'],
    wrong: { 'Grade|A\nOrders|101, 102, 103': "Grade to be 'A-'" },
  },
  {
    form: 'pairs',
    instruction: `Look through the shop.\n\nReply in this form:\n\n\`\`\`\n${block('SKU|id', 'CartTotal|$X.XX', 'Reviews|XX', 'Cheapest|price:name', 'Count|XX')}\n\`\`\``,
    answer: block(...PAIRS),
    places: ['SKU', 'CartTotal', 'Reviews', 'Cheapest', 'Count'],
    right: [
      `Maybe it helps.\n${changed(1, '- **carttotal** | 1668.5')}`,
      changed(3, 'Cheapest|1.04: dark mint'),
      changed(1, '| CartTotal | 1668.50 USD |'),
    ],
    wrong: {
      [changed(1, 'CartTotal|£1,668.50')]: "answer_cart_total: expected CartTotal to be '$1,668.50'",
      [changed(1, 'CartTotal|1668.50 euros')]: 'expected CartTotal to be',
      [changed(1, 'CartTotal|1668.50%')]: 'expected CartTotal to be',
      [changed(2, 'Reviews|~12')]: "answer_reviews: expected Reviews to be '12', found '~12'",
      [changed(2, 'Reviews|12', 'Reviews|13')]: 'one value for Reviews',
      [changed(2, 'Reviews|12', 'or 13')]: 'one definite answer',
      [PAIRS.join('\n')]: 'an answer in <answer> tags',
    },
  },
  {
    form: 'a table',
    instruction: 'Reply with a CSV table of the candidates, with Title, Likes and Views, sorted by likes.',
    answer: '```csv\nTitle, Likes, Views\n"Tea, iced", 90, 1200\nCoffee, 75, 800\n```',
    places: ['Title', 'Likes', 'Views'],
    right: [
      'Well, here are the candidates:\n| Likes | Title | Views |\n|--|--|--|\n| 90 | Tea, iced | 1,200 |\n| 75 | Coffee | 800 |',
    ],
    wrong: {
      'Title,Likes,Views\n"Tea, iced",90,1200\nCoffee,75,801': "Views of 'Coffee' to be '800'",
      'Title,Likes,Views\nCoffee,75,800\n"Tea, iced",90,1200': 'in the order',
    },
  },
  {
    form: 'JSON',
    instruction: 'Reply with JSON that has "open", "total" and "shops", each with its "town" and "staff".',
    answer:
      '{"open": true, "total": 7.5, "shops": [{"town": "Ely", "staff": 3}, {"town": "Rye", "staff": 4}]}',
    places: ['open', 'total', 'shops.town', 'shops.staff'],
    right: [
      '{"total": "7.50", "open": true, "shops": [{"staff": 4, "town": "Rye"}, {"town": "Ely", "staff": 3}]}',
    ],
    wrong: {
      '{"open": true, "total": 7.5, "shops": [{"town": "Ely", "staff": 4}, {"town": "Rye", "staff": 3}]}':
        "answer_shops: expected staff of 'Ely' to be '3', found 4",
      '[1]': 'to have the field open',
    },
  },
];

describe.skipIf(lacks('python'))('an answer in a dictated form', () => {
  test.for(FORMS)('$form is checked and mutated field by field', async (each) => {
    const { instruction, answer, places, right, wrong } = each;
    const { api, files, run, save } = await drafted({ 'a.txt': 'a\n' }, [{ answer }], { instruction });
    const results = await run(...[...right, ...Object.keys(wrong)].map((answer) => [{ answer }]));
    expect(results.map((result) => failures(result).join())).toEqual([
      ...right.map(() => ''),
      ...Object.values(wrong).map((said) => expect.stringContaining(said)),
    ]);

    await save(files);
    const [report] = (await finish(api.validation.run({ tasks: ['job'] }))).tasks;
    expect(report.gates.flatMap(({ faults }) => faults)).toEqual([]);
    expect(report.mutants.crashed).toBe(0);
    for (const place of places) {
      const own = report.mutants.results.filter(({ description }) => description.includes(` ${place},`));
      expect(own.map(({ cause }) => cause)).toEqual(
        expect.arrayContaining(['answer-wrong', 'answer-hedged', 'answer-partial']),
      );
    }
  });
});
