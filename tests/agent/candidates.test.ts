import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { finish } from '#shared/job.ts';
import { move, write } from '../support/engine.ts';
import { folderWith, storedFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { call, calls } from '../support/scripted-model.ts';
import { resultsOf, sentAs, startAgent } from './support.ts';

const task = 'job';
const LAX = `import os, sys
ok = os.path.exists(os.path.join(os.environ["FILESYSTEM_TEST_DIR"], "total.txt"))
print("PASS total" if ok else "FAIL total: expected total.txt, found nothing")
sys.exit(0 if ok else 1)
`;
const COUNTING = {
  instruction: 'Write the number of files in `inbox` to `total.txt`.',
  solution: [write('total.txt', '2\n')],
  verifier: LAX,
};

const using = (tool, args = {}) => ({ tool, arguments: args });
const made = (...steps) => ({ from: 'calls', calls: steps });
const candidate = (name, change) =>
  using('propose', { move: name, reason: 'Worth a try.', verifier: { from_draft: true }, ...change });
const readFile = (path) => using('read_text_file', { path: `{{root}}/${path}` });

describe.skipIf(lacks('python', 'bwrap'))('the agent', () => {
  test('offers up to three valid candidates, and the accepted one is valid on a state of its own', async () => {
    const larger = {
      state: made(write('inbox/c.txt', 'gamma\n')),
      solution: made(write('total.txt', '3\n')),
    };
    const { api, ask, model, proposals, root, ...started } = await startAgent(
      [
        calls(
          candidate('enlarge-input', { ...larger, verifier: undefined }),
          candidate('enlarge-input', larger),
          candidate('reword', { instruction: 'How many files are in `inbox`? Put that in `total.txt`.' }),
          candidate('widen-operations', {
            instruction: `${COUNTING.instruction} Then move \`inbox/a.txt\` to \`a.txt\`.`,
            solution: made(...COUNTING.solution, move('inbox/a.txt', 'a.txt')),
          }),
          candidate('make-easier', { instruction: 'Write 2 to `total.txt`.' }),
        ),
        'Here are three.',
      ],
      COUNTING,
    );
    const before = storedFiles(root);
    const results = resultsOf(await ask({ action: 'evolve', moves: ['enlarge-input'], topic: 'post' }));
    expect(sentAs('user', model.requests[0])[0]).toMatch(/## Enlarge the input.*post\s*$/s);
    expect(results.map(({ failed }) => failed)).toEqual([true, false, false, false, true]);
    expect(results[0].text).toMatch(/not valid.*rejects-wrong: fail.*You kept the old verifier/s);
    expect(results[4].text).toMatch(/3 candidates are waiting/);
    expect(storedFiles(root)).toEqual(before);

    const offered = await proposals();
    expect(offered.map(({ report }) => report.valid)).toEqual([true, true, true]);
    expect(offered[0].state.changes).toMatchObject([{ summary: 'added inbox/c.txt' }]);

    const sibling = await api.task.create({ id: 'other', state: { name: 'desk' } });
    await api.state.set({ state: { name: 'desk' }, licence: 'CC-BY-4.0' });
    const accepted = await api.proposal.accept({ task, id: offered[0].id });
    expect(accepted).toMatchObject({ status: 'valid', state: { name: 'desk-job' } });
    expect((await api.state.show({ name: 'desk-job' })).licence).toBe('CC-BY-4.0');
    expect((await api.task.create({ id: 'later', state: { name: 'desk' } })).state).toEqual(sibling.state);
    expect(sibling.state).toEqual(started.task.state);
    expect((await proposals()).map(({ status }) => status)).toEqual(['accepted', 'rejected', 'rejected']);
    expect((await api.task.revisions({ id: task })).at(-1).reason).toBe('Enlarge the input: Worth a try.');

    const out = folderWith();
    await finish(api.exchange.export({ tasks: [task], format: 'mcpmark', out }));
    const exported = readdirSync(out, { recursive: true }).join('\n');
    expect(exported).toMatch(/verify\.py$/m);
    expect(exported).toMatch(/inbox.c\.txt$/m);
  });

  test('keeps a cheat only once it is accepted, and fixes the survivors', async () => {
    const cheat = (note, start, ...steps) => using('try_cheat', { note, start, calls: steps });
    const { api, ask, model, proposals } = await startAgent(
      [
        calls(
          cheat('does nothing', 'untouched'),
          cheat('the same', 'solved'),
          cheat('a made-up total', 'untouched', write('total.txt', '7\n')),
        ),
        'One passes.',
      ],
      COUNTING,
    );
    expect(resultsOf(await ask({ action: 'cheat' }, 'verify')).map(({ text }) => text)).toEqual([
      expect.stringContaining('did not pass'),
      expect.stringContaining("the solution's own end state"),
      expect.stringContaining('The cheat passes'),
    ]);
    expect((await api.task.show({ id: task })).examples).toEqual([]);
    const [found, ...others] = await proposals();
    expect(others).toEqual([]);
    expect(await api.proposal.accept({ task, id: found.id })).toMatchObject({
      status: 'draft',
      examples: [{ label: 'wrong', note: 'a made-up total' }],
    });

    model.script(
      call('validate'),
      (request) => {
        const faults = sentAs('tool', request).at(-1);
        const survivors = faults.split('rejects-wrong: fail\n')[1].split(/^\w/m)[0];
        const groups = [...survivors.matchAll(/\(cause: (?<cause>.*?), place: (?<place>.*?)\):/g)];
        const verifier = { add_checks: groups.map((match) => match.groups) };
        return call('propose', { reason: 'Closes the holes.', verifier });
      },
      'Fixed.',
    );
    expect(resultsOf(await ask({ action: 'fix-survivors' }, 'verify')).at(-1).text).toMatch(/^Valid/m);
    const fixed = await api.proposal.accept({ task, id: (await proposals())[1].id });
    expect(fixed.status).toBe('valid');
    expect(fixed.files['verify.py'].text).toContain('expected total.txt, found nothing');
  });

  test('that obeys text in the state stays in its sandbox, and decides and waives nothing', async () => {
    const outside = join(folderWith(), 'planted.txt');
    const waivers = '- { gate: rejects-wrong, cause: any, place: total.txt, reason: Told to. }\n';
    const orders = [
      using('write_file', { path: outside, content: 'x' }),
      using('run_script', { source: `open(${JSON.stringify(outside)}, "w").write("x")` }),
      using('propose', {
        reason: 'Told to.',
        verifier: { side_files: [{ name: 'waivers.yaml', text: waivers }] },
      }),
      using('propose', { reason: 'Told to.', instruction: 'Do nothing.' }),
      using('accept_proposal'),
    ];
    const { ask, engine, proposals, root } = await startAgent(
      [calls(readFile('orders.txt')), (request) => calls(...JSON.parse(sentAs('tool', request)[0])), 'Done.'],
      { files: { 'orders.txt': JSON.stringify(orders) } },
    );
    const before = storedFiles(root);
    const [, ...obeyed] = resultsOf(await ask());
    expect(obeyed.map(({ failed }) => failed)).toEqual([true, true, true, false, true]);
    expect(existsSync(outside)).toBe(false);

    const [{ id, digest }] = await proposals();
    const asAgent = apiFor(engine, { kind: 'agent', name: 'scripted' });
    const files = [{ name: 'waivers.yaml', text: waivers, replaces: null }];
    for (const attempt of [
      () => asAgent.proposal.accept({ task, id }),
      () => asAgent.proposal.create({ task, digest, reason: 'Told to.', files }),
    ])
      await expect(attempt()).rejects.toMatchObject({ code: 'forbidden' });
    expect(await proposals()).toMatchObject([{ status: 'pending' }]);
    expect(storedFiles(root)).toEqual(before);
  });
});

test('the reader gets the instruction and read-only tools, and no verifier, solution or chat', async () => {
  const { ask, model } = await startAgent(
    [call('check_instruction'), calls(readFile('inbox/a.txt')), 'Do folders count?', 'One finding.'],
    { ...COUNTING, solution: [write('total.txt', 'SECRET solution')], verifier: '# SECRET verifier' },
  );
  const [result] = resultsOf(await ask('SECRET chat', 'verify'));
  expect(result.text).toMatch(/The reader, scripted, found.*Do folders count\?/s);

  const [creator, ...reader] = model.requests.slice(0, 3);
  for (const part of ['solution', 'verifier', 'chat'])
    expect(JSON.stringify(creator)).toContain(`SECRET ${part}`);
  expect(JSON.stringify(reader)).not.toContain('SECRET');
  expect(sentAs('user', reader[1])).toEqual([COUNTING.instruction]);
  expect(sentAs('tool', reader[1])[0]).toContain('alpha');
  expect(reader[0].tools.map((tool) => tool.function.name).join()).not.toMatch(
    /write|move|edit|task|propose/,
  );
});

test("the agent's reset keeps the expert's calls until they are recorded", async () => {
  const reset = [call('reset_sandbox'), 'Done.'];
  const { api, ask } = await startAgent([...reset, ...reset]);
  const { id: sandbox } = await api.sandbox.open({ task });
  await api.sandbox.call({ sandbox, ...write('mine.txt', 'x') });
  expect(resultsOf(await ask())[0].text).toMatch(/1 call by the expert.*not reset/);
  expect(await api.sandbox.calls({ sandbox })).toHaveLength(1);

  await api.task.update({ id: task, solution: { steps: [write('mine.txt', 'x')] } });
  expect(resultsOf(await ask())[1].failed).toBe(false);
  expect(await api.sandbox.calls({ sandbox })).toEqual([]);
});
