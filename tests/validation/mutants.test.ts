import { expect, it, onTestFinished, vi } from 'vitest';
import { inlineDiff } from '#engine/environments/snapshot.ts';
import { quietJob } from '#engine/support/job.ts';
import { ANSWER_MUTATORS } from '#engine/validation/mutators/answer/mutators.ts';
import { FILE_MUTATORS } from '#engine/validation/mutators/files/mutators.ts';
import { mutantsOf } from '#engine/validation/mutators/generate.ts';
import { Demonstration } from '#engine/verifiers/demonstration.ts';
import { ObjectStore } from '#engine/workspace/objects.ts';
import { finish } from '#shared/job.ts';
import { EXPERT, mkdir, move, startWithTask, write } from '../support/engine.ts';
import { INSTRUCTION, SOLUTION, STATE } from './planted.ts';

async function demonstrate(state, solution, instruction) {
  return replay((await startWithTask(state, { solution, instruction })).engine);
}

async function replay({ workspace }) {
  const shown = await Demonstration.replay(workspace.tasks.get('job'), {
    workspace,
    actor: EXPERT,
    job: quietJob(),
  });
  onTestFinished(() => shown[Symbol.asyncDispose]());
  return shown;
}

const wrongOf = async (...task) => (await mutantsOf(await demonstrate(...task))).wrong;
const changesOf = ({ variation }) => Object.values(variation.diff ?? {}).flat();
const numbered = (length, make) => Array.from({ length }, (_, at) => make(at));

it('gives every mutator a turn', async () => {
  const answer = 'Paid: 120, unpaid: 345.';
  const wrong = await wrongOf(STATE, [...SOLUTION.slice(0, -1), { answer }], INSTRUCTION);
  const causes = new Set(wrong.map(({ cause }) => cause));
  expect([...FILE_MUTATORS, ...ANSWER_MUTATORS].filter(({ cause }) => !causes.has(cause))).toEqual([]);
});

it('makes distinct states that all fit, however odd the files', async () => {
  const state = {
    '{{root}}.txt': 'A literal {{root}}.\n',
    'old/twin-a.txt': 'same',
    'old/twin-b.txt': 'same',
    'old/empty/': '',
    'photo.bin': Buffer.from([0, 255, 1, 254]),
    'wide.txt': Buffer.from('\ufeffwide text', 'utf16le'),
    'big.log': 'line\n'.repeat(500_000),
    nothing: '',
    '.DS_Store': 'x',
    [`${'n'.repeat(250)}.txt`]: '名前だけ',
  };
  const shown = await demonstrate(state, [
    move('old', 'new'),
    move('photo.bin', 'old'),
    move('big.log', 'new/big.log'),
    write('wide.txt', 'narrow text'),
    write('marker', ''),
    mkdir('made'),
  ]);
  const { wrong } = await mutantsOf(shown);
  const states = wrong.map(({ variation }) =>
    JSON.stringify(inlineDiff(shown.solved.snapshot, shown.vary(variation).snapshot)),
  );
  expect(states.length).toBeGreaterThan(40);
  expect(new Set([...states, '{}']).size).toBe(states.length + 1);
  expect(states.join()).not.toContain('.DS_Store');
});

it('gives the same mutants in every sandbox, even if an output names its path', async () => {
  const solution = [write('index.txt', '{{root}}/orders.csv: 3 rows\n{{root}}/settings.txt: 3 lines\n')];
  const [one, other] = [await demonstrate(STATE, solution), await demonstrate(STATE, solution)];
  expect(one.sandbox.instance.variables).not.toEqual(other.sandbox.instance.variables);
  expect(await mutantsOf(one)).toEqual(await mutantsOf(other));

  const { variation } = (await mutantsOf(one)).wrong.find(({ cause }) => cause === 'line-dropped');
  const [tree] = Object.values(other.vary(variation).snapshot.parts);
  expect(tree.read('index.txt').text).toContain(other.sandbox.instance.variables.root);
});

it('never calls wrong what means the same', async () => {
  const wrong = await wrongOf({}, [
    write('a.yaml', '# Made on day 12\nprice: 1.50 # about 2\n\ncost: 1.5\n'),
    write('b.md', '| item | price |\n|---|---|\n| tea | 1.50 |\n| jam | 1.5 |\n\n1. First\n2. Second\n'),
  ]);
  const said = (...causes) =>
    wrong
      .filter(({ cause }) => causes.includes(cause))
      .map(({ description }) => description)
      .join('\n');
  expect(said('number-changed')).toContain('"1.50" becomes "1.51"');
  expect(said('number-changed', 'word-changed')).not.toMatch(/"(12|2|1|Made|about)" becomes/);
  expect(said('line-dropped', 'line-duplicated')).not.toMatch(/""|---|"# Made/);
  expect(said('line-duplicated')).not.toContain('a.yaml');
  expect(said('values-swapped')).toBe('');
});

it('changes the value of an answer and not its chatter, and only if one is asked for', async () => {
  const answers = async (instruction) =>
    (
      await wrongOf(STATE, [mkdir('x'), { answer: 'I checked all 3 rows. The total is 1143.' }], instruction)
    ).filter(({ variation }) => 'answer' in variation);
  const asked = await answers('Make the folder x. Then tell me the total of the orders.');
  expect(
    asked.filter(({ cause }) => cause === 'answer-wrong').map(({ variation }) => variation.answer),
  ).toEqual(['I checked all 3 rows. The total is 1144.', 'I checked all 3 rows. The total is 11143.']);
  expect(await answers('Make the folder x.')).toEqual([]);
});

it("keeps a file's own BOM and line ends", async () => {
  const [before, after] = ['10', '20'].map((stock) => `\ufeffitem,stock\r\ntea,${stock}\r\njam,5\r\n`);
  const wrong = await wrongOf({ 'stock.csv': before }, [write('stock.csv', after)]);
  expect(changesOf(wrong.find(({ cause }) => cause === 'number-changed'))[0].text).toBe(
    after.replace('20', '21'),
  );
});

it('hits every changed file, and reads few of the others', async () => {
  const state = Object.fromEntries([
    ...numbered(50, (at) => [`inbox/${at}.txt`, `Letter ${at}`]),
    ...numbered(300, (at) => [`archive/${at}.txt`, `Old letter ${at}`]),
  ]);
  const shown = await demonstrate(state, [
    mkdir('done'),
    ...numbered(50, (at) => move(`inbox/${at}.txt`, `done/${at}.txt`)),
  ]);
  const read = vi.spyOn(ObjectStore.prototype, 'read');
  onTestFinished(() => read.mockRestore());
  const { wrong, sampled } = await mutantsOf(shown);

  const hit = new Set(wrong.flatMap(changesOf).flatMap(({ path, from }) => [path, from]));
  expect(
    numbered(50, (at) => `done/${at}.txt`).filter(
      (path) => !hit.has(path) && !hit.has(path.replace('done', 'inbox')),
    ),
  ).toEqual([]);
  expect(sampled).toBe(true);
  expect(read.mock.calls.length).toBeLessThan(wrong.length / 2);
});

it('makes fewer as the state grows, and all that there are on a tiny one', async () => {
  const large = Object.fromEntries(numbered(4500, (at) => [`${at % 50}/${at}.txt`, 'x']));
  expect(await wrongOf(large, [write('out.txt', 'Done: 7\n')])).toHaveLength(80);
  expect((await mutantsOf(await demonstrate({}, [mkdir('made')]))).sampled).toBe(false);
});

it('tries a harmless variant on many outputs at once', async () => {
  const shown = await demonstrate(
    {},
    numbered(40, (at) => write(`card-${at}.txt`, `Number: ${at}\n`)),
  );
  const { valid, wrong } = await mutantsOf(shown);
  expect(valid.filter(({ cause }) => cause === 'crlf').map((probe) => changesOf(probe).length)).toEqual([40]);
  expect(valid.length).toBeLessThan(10);
  expect(wrong.find(({ cause }) => cause === 'number-changed').place).toBe('card-*.txt');
});

it('makes a change to what is free a probe, and no mutant', async () => {
  const text = 'Total: 1143\nComment: a good month for us\n';
  const { api, engine } = await startWithTask(STATE, { solution: [write('report.txt', text)] });
  const selection = { start: text.indexOf('a good'), end: text.length - 1 };
  await finish(api.rule.set({ task: 'job', place: 'report.txt', selection, must: { be: 'free' } }));
  const { wrong, valid } = await mutantsOf(await replay(engine));
  expect(wrong.map(({ description }) => description).join()).not.toMatch(/"(good|month)" becomes/);
  expect(valid.map(({ cause }) => cause)).toContain('free-text-changed');
});
