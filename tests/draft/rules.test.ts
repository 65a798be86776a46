import { describe, expect, test } from 'vitest';
import { ANSWER } from '#shared/example.ts';
import { finish } from '#shared/job.ts';
import { startWithTask, write } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';
import { verdicts } from './drafted.ts';
import { meant } from './meant.ts';

const CSV = 'id,total,note\nA,10.5,paid late\nB,7,"x, y"\n';
const note = (text) => CSV.replace('paid late', text);
const fileOf = async (api, name) => (await api.task.show({ id: 'job' })).files[name]?.text;

describe.skipIf(lacks('python'))('rules', () => {
  test.for([
    ['exact', '10.5', {}, [], [CSV.replace('10.5', '10.50')]],
    ['any-order', 'x, y', {}, [CSV.replace('x, y', 'y,x')], [CSV.replace('x, y', 'y')]],
    ['number', '0.5', { tolerance: 0.2 }, [CSV.replace('10.5', '$10.7')], [CSV.replace('7', '7.1')]],
    ['one-of', 'late', { values: ['paid late', 'overdue'] }, [note('overdue')], [note('paid')]],
    ['anything-but', 'late', { values: ['early'] }, [note('slow')], [note('Early on'), note('')]],
    ['at-least', 'late', { items: ['late'] }, [note('Late again')], [note('lately')]],
    ['pattern', 'late', { pattern: 'paid \\w+' }, [note('paid up')], [note('unpaid up')]],
    ['free', 'late', {}, [note('whatever')], [note(''), CSV.replace('x, y', 'z')]],
  ])('hold a cell to "%s"', async ([be, words, more, right, wrong]) => {
    const task = await meant('Write out.csv.', 'out.csv', CSV);
    await task.set(words, { be, ...more });
    expect(await task.passing([...right, ...wrong])).toMatchObject({ passed: right, disputed: [] });
  });

  test('are saved by name with the verifier, and can be taken back', async () => {
    const json = '{"rows": [{"id": "A", "why": "one"}, {"id": "B", "why": "two"}]}';
    const { api, set, passing } = await meant('Write out.json.', 'out.json', json);
    const [{ rules }] = await set('one', { be: 'free' }, { reach: 'column' });

    expect(rules).toMatchObject([{ subject: 'the field "rows.why"', origin: 'expert', spans: [{}, {}] }]);
    expect(await fileOf(api, 'rules.yaml')).toBe(
      '- outputs:\n    - out.json\n  where:\n    field: rows.why\n  must:\n    be: free\n',
    );
    expect(await fileOf(api, 'verify.py')).toContain('"why": free()');
    const right = [json.replace('two', 'other')];
    expect(await passing([...right, json.replace(', "why": "two"', '')])).toMatchObject({
      passed: right,
      disputed: [],
    });

    await finish(api.rule.remove({ task: 'job', id: rules[0].id }));
    expect(await fileOf(api, 'rules.yaml')).toBeUndefined();
    expect(await fileOf(api, 'verify.py')).not.toContain('free()');
  });

  test('are refused where no check could follow them, and nothing is written', async () => {
    const { api, set } = await meant('Write out.csv.', 'out.csv', CSV);
    await expect(set('late', { be: 'pattern', pattern: '(' })).rejects.toThrow('Mend the pattern');
    await expect(set('late', { be: 'number', tolerance: 1 })).rejects.toThrow('no number');
    await expect(set('late', { be: 'one-of', values: ['x'] })).rejects.toThrow(
      'the solution itself would fail',
    );
    await expect(set('late', { be: 'free' }, { place: 'nowhere' })).rejects.toThrow('writes no text');
    await expect(finish(api.rule.remove({ task: 'job', id: 'x' }))).rejects.toThrow('no rule');
    expect(await fileOf(api, 'rules.yaml')).toBeUndefined();
  });

  test('are proposed from the instruction, with advice, until the expert overrules them', async () => {
    const text = '# Why\n\nThe oven was too cold that night.\n';
    const { outputs, set, draft, passing } = await meant('Explain it in out.md.', 'out.md', text);
    const other = '# Why\n\nIt never got hot.';
    expect(await outputs()).toMatchObject([
      {
        rules: [{ must: { be: 'free' }, origin: 'instruction', because: 'Explain it in out.md.' }],
        advice: {},
      },
    ]);
    expect((await draft())['verify.py']).toContain('cannot be graded fairly');
    expect(await passing([other, '# Why\n'])).toMatchObject({ passed: [other], disputed: [] });
    await set('oven', { be: 'exact' });
    expect(await passing([other])).toMatchObject({ passed: [], disputed: [] });
  });

  test('loosen just enough for each valid example', async () => {
    const { api, passing } = await meant('Write out.csv, sorted.', 'out.csv', CSV);
    const right = [note('overdue'), 'id,total,note\nB,7,"x, y"\nA,10.5,paid late\n'];
    const files = right.map((text, at) => ({
      name: `examples/other-${at}.yaml`,
      text: JSON.stringify({ label: 'valid', calls: [write('out.csv', text)] }),
    }));
    await api.task.update({ id: 'job', files });
    expect(await passing([...right, note('early'), CSV.replace('x, y', 'overdue')])).toMatchObject({
      passed: right,
      disputed: [],
    });
  });

  test('reach like files, which stay one check', async () => {
    const card = (at, words = 'good') => write(`${at}.txt`, `Mark: ${at}\nView: ${words}\nIn: {{root}}\n`);
    const solution = Array.from({ length: 12 }, (_, at) => card(at));
    const { api } = await startWithTask({ 'a.md': 'a' }, { solution });
    const selection = { start: 14, end: 16 };
    await finish(api.rule.set({ task: 'job', place: '0.txt', selection, must: { be: 'free' }, alike: true }));
    const attempts = [
      [...solution, card(7, 'poor')],
      [...solution, card(7, '')],
    ];
    const { results } = await finish(api.verifier.run({ task: 'job', attempts }));
    expect(verdicts(results)).toEqual(['pass', 'fail']);
    expect(results[0].checks).toHaveLength(2);
  });

  test.for([
    [{ be: 'number', tolerance: 1 }, 'I count 13.', 'I count 14.'],
    [{ be: 'one-of', values: ['12', 'a dozen'] }, 'It is a dozen.', 'It is 13.'],
    [{ be: 'pattern', pattern: '\\d+' }, '15', 'many'],
    [{ be: 'free' }, 'Who knows', '…'],
  ])('apply to the final answer: %o', async ([must, right, wrong]) => {
    const { api } = await startWithTask(
      { 'a.md': 'a' },
      { instruction: 'How many are there?', solution: [{ answer: '12' }] },
    );
    await finish(api.rule.set({ task: 'job', place: ANSWER, selection: { start: 0, end: 2 }, must }));
    const attempts = [[{ answer: right }], [{ answer: wrong }]];
    expect(verdicts((await finish(api.verifier.run({ task: 'job', attempts }))).results)).toEqual([
      'pass',
      'fail',
    ]);
  });
});
