import { describe, expect, test } from 'vitest';
import { lacks } from '../support/programs.ts';
import { meant } from './meant.ts';

const CSV = 'code,name,owed\n007,"Oak, Ltd",0\n12,Ada,1204.50\n';
const YAML =
  'name: shop\nport: 80\ntags:\n  - a\n  - b c\nstaff:\n  - id: "007"\n    on: true\nnote: |\n  one\n  two\n';
const REPORT =
  '# March\n\nTotal: 12\nBest: Ada\n\n| Name | Sold |\n|---|---|\n| Ada | 7 |\n| Bo | 5 |\n\n## Late\n\n- Cy\n- Di\n';
const NOTE = 'Total: 12\n\n## Summary\n\nSales rose to 1,200 because Fernbrook cut its prices.\n';
const CARD = '# Rye\n\n- flour\n- salt\n\nAllergens: gluten, sesame\n';

const CASES = {
  CSV: {
    task: ['Write exactly 2 rows to `out.csv`, in order to bill them.', 'out.csv', CSV],
    right: ['\ufeffCode, Name, Owed\r\n12, Ada, "1,204.5"\r\n"007","Oak, Ltd",$0.00', `${CSV}\n\n`],
    wrong: [
      CSV.replace('007', '7'),
      `${CSV}12,Ada,1204.50\n`,
      CSV.replace(/12,.*\n/, ''),
      CSV.replace('50', '51'),
      CSV.replace('owed', 'paid'),
      CSV.replace('Ada', 'ada'),
      '',
      '"',
    ],
    probes: ['final-newline', 'crlf', 'another-order'],
  },
  'a table with an order and a number format': {
    task: ['Write out.tsv, largest first, with two decimals.', 'out.tsv', 'a\tb\nx\t2.50\ny\t1.00\n'],
    right: ['A\tB\nx\t 2.50\ny\t1.00'],
    wrong: ['a\tb\nx\t2.5\ny\t1.00\n', 'a,b\nx,2.50\ny,1.00\n'],
    probes: ['final-newline', 'crlf', 'wrong-order'],
  },
  JSON: {
    task: ['Write out.json.', 'out.json', '{"n": 1, "of": [{"a": "it\'s"}, {"a": null}], "steps": [1, 2]}'],
    right: ['{\n"steps":[1,2.0],"of":[{"a":null},{"a":"it’s"}],"n":1e0}\n'],
    wrong: [
      '{"n": true, "of": [{"a": "it\'s"}, {"a": null}], "steps": [1, 2]}',
      '{"n": 2, "n": 1, "of": [{"a": "it\'s"}, {"a": null}], "steps": [1, 2]}',
      '{"n": 1, "of": [{"a": "it\'s"}, {"a": null}], "steps": [2, 1]}',
      '{"n": 1, "of": [{"a": null}, {"a": null}], "steps": [1, 2]}',
      '['.repeat(5000),
    ],
    probes: ['final-newline', 'typographic-quotes', 'another-order'],
  },
  YAML: {
    task: ['Write out.yaml.', 'out.yaml', YAML],
    right: [
      '---\n# Ours\nport: 80 # web\nname: \'shop\'\ntags: [b c, "a"]\nstaff:\n- {on: true, id: "007"}\nnote: "one\\ntwo"\n',
      '{\n  "name": "shop", "port": 80, "tags": ["a", "b c"],\n  "staff": [{"id": "007", "on": true}], "note": "one\\ntwo"\n}',
    ],
    wrong: [
      `${YAML}port: 80\n`,
      YAML.replace('80', '"80"'),
      YAML.replace('    on', 'on'),
      YAML.replace('  - a\n', ''),
      'a: [',
      'a: {b',
      '- -',
      'a: *b',
      '',
    ],
  },
  'a report of headings, labels, a table and a list': {
    task: ['Write out.md.', 'out.md', REPORT],
    right: [
      '# MARCH\n- **Best:** Ada\n- total :  12.0\n\nName | Sold\n:-- | --:\n**Bo** | 5\nAda  | 7\n## Late\n* Di\n\n* Cy  ',
    ],
    wrong: [
      REPORT.replace('12', '12 or 13'),
      REPORT.replace('Best', 'Total: 13\nBest'),
      REPORT.replace('| 7', '| 5'),
      REPORT.replace('- Cy\n', '').replace('## Late', '- Cy\n## Late'),
      `${REPORT}- Di\n`,
    ],
  },
  'records whose labels come round again': {
    task: ['Write out.txt.', 'out.txt', 'Name: A\nAge: 1\nName: B\nAge: 2\n'],
    right: ['name: A\nage: 1\n\nname: B\nage: 2'],
    wrong: ['Name: A\nAge: 2\nName: B\nAge: 1\n'],
  },
  'exact content': {
    task: ['Write out.txt with exactly this text: `Done: yes`', 'out.txt', 'Done: yes\n'],
    right: ['Done: yes  \r\n'],
    wrong: ['done: yes\n', '- Done: yes\n'],
  },
  'a short summary': {
    task: ['In out.md give the total, and a short summary.', 'out.md', NOTE, { 'a.txt': 'From Fernbrook' }],
    right: ['Total: 12\n## Summary\nFernbrook got cheaper.\n\nSo we sold 1200.'],
    wrong: [
      'Total: 12\n## Summary\n',
      NOTE.replace('1,200', '1,300'),
      `${NOTE}Total: 13\n`,
      NOTE.replace('12\n', '13\n'),
    ],
  },
  'an approximate number': {
    task: ['Put the count, and the mean to within 0.1, in out.txt.', 'out.txt', 'Count: 4\nMean: 2.33 kg\n'],
    right: ['Count: 4\nMean: 2.4 kg\n'],
    wrong: ['Count: 4.05\nMean: 2.33 kg\n', 'Count: 4\nMean: 2.5 kg\n', 'Count: 4\nMean: 2.33 g\n'],
  },
  'an edit': {
    task: ['Update the card.', 'rye.md', CARD, { 'rye.md': CARD.replace(', sesame', '') }],
    right: [CARD.replace(', ', ',')],
    wrong: [
      CARD.replace(', sesame', ''),
      CARD.replace('- flour\n- salt', '- salt\n- flour'),
      CARD.replace('- salt', '* salt'),
    ],
  },
  'rows added to a table': {
    task: ['Add them.', 'a.csv', 'k,v\na,1\nb,2\nc,3\nd,4\n', { 'a.csv': 'k,v\na,1\nb,2\n' }],
    right: ['k,v\na,1\nb,2\nd,4\nc,3\n'],
    wrong: ['k,v\nb,2\na,1\nc,3\nd,4\n'],
  },
  'a file that is only laid out anew': {
    task: ['Tidy it.', 'a.json', '{\n  "a": 1\n}\n', { 'a.json': '{"a":1}' }],
    right: ['{\r\n  "a": 1\r\n}'],
    wrong: ['{"a":1}'],
  },
  'a file that only loses its trailing spaces': {
    task: ['Tidy it.', 'a.txt', 'a\nb\n', { 'a.txt': 'a  \nb\n' }],
    right: [],
    wrong: ['a  \nb\n'],
    probes: [],
  },
  'a new order of an input': {
    task: ['Turn a.txt upside down, as b.txt.', 'b.txt', 'two\none\n', { 'a.txt': 'one\ntwo\n' }],
    right: ['two\none'],
    wrong: ['one\ntwo\n'],
  },
  'a part of a split': {
    task: ['Split a.txt in two.', 'b.txt', 'one\ntwo\nthr', { 'a.txt': 'one\ntwo\nthree\nfour\nfive\n' }],
    right: [],
    wrong: ['two\none\nthr', '- one\n- two\n- thr'],
    probes: [],
  },
  'a version beside a price': {
    task: [
      'Update it.',
      'a.md',
      'Requires Python 3.10 or later.\nIt costs 2.50 a day.\n',
      { 'a.md': 'Old\n' },
    ],
    right: ['Requires Python 3.10 or later.\nIt costs 2.5 a day.\n'],
    wrong: ['Requires Python 3.1 or later.\nIt costs 2.50 a day.\n'],
  },
  'a table of one column': {
    task: ['Write out.csv with the header `email`.', 'out.csv', 'email\na@x.io\nb@x.io\n'],
    right: ['"Email"\n"b@x.io"\n"a@x.io"\n'],
    wrong: ['a@x.io\nb@x.io\nemail\n', 'a@x.io\nb@x.io\n'],
  },
  'one column without a header': {
    task: ['From the name column, write names such as Ada to out.csv.', 'out.csv', 'Ada\nBo\n'],
    right: ['Bo\nAda\n'],
    wrong: ['Bo\n'],
  },
  'source code': {
    task: ['Write it.', 'a.py', 'a = "1"\nb = a\n'],
    right: ['a = "1"\r\nb = a'],
    wrong: ['b = a\na = "1"\n', 'a = “1”\nb = a\n'],
  },
};

describe.skipIf(lacks('python'))('a draft compares by meaning', () => {
  test.for(Object.entries(CASES))('%s', async ([, { task, right, wrong, probes }]) => {
    const { passed, disputed, causes } = await (await meant(...task)).passing([...right, ...wrong]);
    expect(disputed).toEqual([]);
    expect(passed).toEqual(right);
    if (probes) expect(causes).toEqual(probes);
  });

  test('and spells a table out, row by row', async () => {
    const { draft } = await meant('Sort out.csv by code.', 'out.csv', CSV);
    expect((await draft())['verify.py']).toContain(`    expect_table(
        "out.csv",
        [
            ["code", "name", "owed"],
            ["007", "Oak, Ltd", "0"],
            ["12", "Ada", "1204.50"],
        ],
        ordered=True,
    )`);
  });
});
