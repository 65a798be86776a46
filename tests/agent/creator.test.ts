import { describe, expect, test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { Action } from '#shared/chat.ts';
import { finish } from '#shared/job.ts';
import { move, write } from '../support/engine.ts';
import { storedFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { call, calls } from '../support/scripted-model.ts';
import { chatWhen, resultsOf, sentAs, startAgent } from './support.ts';

const task = 'job';
const systemOf = (request) => sentAs('system', request)[0];
const textsOf = (chat) => resultsOf(chat).map(({ text }) => text);

const LAX = `import os, sys
ok = os.path.exists(os.path.join(os.environ["FILESYSTEM_TEST_DIR"], "total.txt"))
print("PASS total" if ok else "FAIL total: expected total.txt, found nothing")
sys.exit(0 if ok else 1)
`;
const SCRIPT = `from pathlib import Path
from taskwright import call, variables
root = Path(variables["root"])
total = len(list((root / "inbox").iterdir()))
print("counted", total)
call("write_file", path=root / "total.txt", content=f"{total}\\n")
`;

describe('the agent knows', () => {
  test('the task, the stage and the sandbox that it shares, anew each turn', async () => {
    const { api, ask, model } = await startAgent([calls(write('new.txt', 'x')), 'Done.'], {
      instruction: 'File the inbox.',
      verifier: '# checks the filing',
      solution: [move('inbox/b.txt', 'b.txt')],
    });
    const { id: sandbox } = await api.sandbox.open({ task });
    await api.sandbox.call({ sandbox, ...move('inbox/a.txt', 'a.txt') });
    await ask('Add a file.', 'solve');

    const [first, second] = model.requests.map(systemOf);
    for (const fact of [
      '**solve**',
      'File the inbox.',
      '# checks the filing',
      'move_file',
      'inbox/b.txt (5 B)',
    ])
      expect(first).toContain(fact);
    expect(first).toContain('1 recorded call, 1 by the expert.\nmoved inbox/a.txt to a.txt');
    expect(new Set(first.match(/\{\{\w+\}\}/g))).toEqual(new Set(['{{root}}']));
    expect(second).toContain('added new.txt');
    expect((await api.sandbox.calls({ sandbox })).at(-1).actor).toEqual({ kind: 'agent', name: 'scripted' });
  });

  test('only as much as fits, and how to get the rest', async () => {
    const files = Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`f${n % 30}/${n}.txt`, 'x']));
    const instruction = `${'A long sentence. '.repeat(300)}The end.`;
    const { ask, model } = await startAgent(['Read.'], {
      files,
      instruction,
      verifier: '#\n'.repeat(50_000),
      settings: { contextTokens: 12_000 },
      server: { context: 36_000 },
    });
    await ask();
    expect(model.requests).toHaveLength(1);
    expect(systemOf(model.requests[0])).toMatch(/18 more items in the root[\s\S]*Call read_task_file/);
    model.script(call('read_task_file', { name: 'description.md' }), 'Read.');
    expect(textsOf(await ask())).toEqual([instruction]);
  });

  test('that text from a task is data, which cannot close its fence', async () => {
    const { ask, model } = await startAgent(['No.'], { instruction: '```\n# A heading {{stage}}' });
    await ask();
    expect(systemOf(model.requests[0])).toContain('````\n```\n# A heading {{stage}}\n````');
  });

  test('that a task has no state, and can still talk', async () => {
    const { api, model } = await startAgent([call('show_diff'), 'Choose a state.']);
    await api.task.create({ id: 'group/bare' });
    await api.agent.send({ task: 'group/bare', stage: 'evolve', message: 'Hello' });
    await expect.poll(() => model.requests).toHaveLength(2);
    expect(sentAs('tool', model.requests[1])[0]).toMatch(/has no state/);
    expect((await chatWhen(api)).messages).toEqual([]);
  });

  test('each action by its prompt, which names only tools that it has', async () => {
    const { ask, model } = await startAgent(Action.options.map(() => 'Yes.'));
    for (const action of Action.options) expect((await ask({ action })).messages.at(-2).action).toBe(action);
    const prompts = sentAs('user', model.requests.at(-1));
    expect(new Set(prompts).size).toBe(Action.options.length);
    for (const name of prompts.join('').match(/(?<=`)\w+_\w+(?=`)/g))
      expect(JSON.stringify(model.requests[0].tools)).toContain(`"${name}"`);
  });
});

describe('the agent', () => {
  test('searches, sees the diff, resets, and is told of a call that failed', async () => {
    const { ask } = await startAgent([
      calls(
        write('note.txt', 'Alpha again'),
        { tool: 'search_sandbox', arguments: { query: 'alpha' } },
        { tool: 'show_diff' },
        { tool: 'reset_sandbox' },
        { tool: 'show_diff' },
        { tool: 'read_text_file', arguments: { path: '{{root}}/note.txt' } },
      ),
      'Done.',
    ]);
    const [, found, before, , after, gone] = resultsOf(await ask());
    expect(found.text.split('\n').sort()).toEqual(['inbox/a.txt:1: alpha', 'note.txt:1: Alpha again']);
    expect([before.text, after.text]).toEqual(['added note.txt', 'No changes.']);
    expect(gone).toMatchObject({ failed: true, text: expect.stringContaining('{{root}}/note.txt') });
  });

  test('is refused when it writes to a task or decides a proposal', async () => {
    const {
      engine,
      root,
      ask,
      proposals,
      task: folder,
    } = await startAgent([
      call('propose', { reason: 'Better.', instruction: 'Mine.' }),
      call('accept_proposal'),
      () => call('write_file', { path: `${folder.path}/description.md`, content: 'Mine.' }),
      'Done.',
    ]);
    const before = storedFiles(root);
    expect(resultsOf(await ask()).map(({ failed }) => failed)).toEqual([false, true, true]);

    const [{ id }] = await proposals();
    const asAgent = apiFor(engine, { kind: 'agent', name: 'scripted' });
    for (const attempt of [
      () => asAgent.proposal.accept({ task, id }),
      () => asAgent.proposal.reject({ task, id }),
      () => asAgent.task.update({ id: task, files: [{ name: 'description.md', text: 'Mine.' }] }),
      () => asAgent.task.restore({ id: task, revision: '001', scope: 'everything' }),
      () => asAgent.agent.send({ task, stage: 'evolve', message: 'Accepted.' }),
      () => asAgent.settings.get(),
    ])
      await expect(attempt()).rejects.toMatchObject({ code: 'forbidden' });
    expect(storedFiles(root)).toEqual(before);
    expect(await proposals()).toMatchObject([{ status: 'pending' }]);
  });
});

describe.skipIf(lacks('python', 'bwrap'))('with Python, the agent', () => {
  test('runs a script, and proposes it with its calls, which a later recording replaces', async () => {
    const { api, ask, model, proposals } = await startAgent([
      call('run_script', { source: 'x = 1\n1 / 0' }),
      call('run_script', { source: SCRIPT }),
      call('propose', { reason: 'Broken.', solution: { from: 'script', script: '1 / 0' } }),
      call('propose', { reason: 'Computed.', solution: { from: 'script', script: SCRIPT } }),
      'Done.',
    ]);
    const [crash, ran, refused] = textsOf(await ask());
    expect(crash).toMatch(/^Line 2: .*ZeroDivisionError/);
    expect(ran).toMatch(/1 step[\s\S]*counted 2/);
    expect(refused).toMatch(/The script failed/);
    const scripted = await api.proposal.accept({ task, id: (await proposals())[0].id });
    expect([scripted.files['solve.py'].text, scripted.solution]).toEqual([
      SCRIPT,
      [write('total.txt', '2\n')],
    ]);

    model.script(
      call('propose', { reason: 'Nothing.', solution: { from: 'sandbox' } }),
      calls({ tool: 'list_allowed_directories' }, write('total.txt', 'two')),
      call('propose', { reason: 'Recorded.', solution: { from: 'sandbox', answer: 'Two.' } }),
      'Done.',
    );
    expect(textsOf(await ask())[4]).toMatch(/Solve the task first/);
    const recorded = await api.proposal.accept({ task, id: (await proposals())[1].id });
    expect(recorded.solution).toEqual([write('total.txt', 'two'), { answer: 'Two.' }]);
    expect(recorded.files['solve.py']).toBeUndefined();
  });

  test('finds a hole with a probe, and replaces the verifier with a draft that validates', async () => {
    const probes = [{ name: 'wrong total', calls: [write('total.txt', '3\n')] }];
    const verifier = { from_draft: true };
    const { api, ask, root, model, proposals } = await startAgent(
      [
        call('try_verifier', { probes }),
        call('draft_verifier'),
        call('try_verifier', { change: { verifier }, probes }),
        call('propose', { reason: 'Compares the total.', verifier }),
        'Done.',
        'Valid.',
      ],
      {
        instruction: 'Count the inbox into total.txt.',
        solution: [write('total.txt', '2\n')],
        verifier: LAX,
      },
    );
    const before = storedFiles(root);
    const [lax, draft, strict] = textsOf(await ask({ action: 'repair-verifier' }, 'verify'));
    const verdicts = (text) => text.match(/(?<=^verdict: )\w+/gm);
    expect(verdicts(lax)).toEqual(['fail', 'pass', 'pass']);
    expect(draft).toMatch(/^Replaces verify\.py with a draft.*\n\nverify\.py:/);
    expect(verdicts(strict)).toEqual(['fail', 'pass', 'fail']);
    expect(storedFiles(root)).toEqual(before);

    await api.proposal.accept({ task, id: (await proposals())[0].id });
    expect((await finish(api.validation.run({ tasks: [task] }))).tasks[0].valid).toBe(true);
    await ask();
    expect(systemOf(model.requests.at(-1))).toContain('solution-passes: pass');
  });

  test('edits a verifier in place, and is told of a crash and of an edit that does not fit', async () => {
    const edited = (old, replacement) => ({ verifier: { edits: [{ old, new: replacement }] } });
    const { ask, proposals } = await startAgent(
      [
        call('try_verifier', { change: edited('import os, sys', 'import sys') }),
        call('try_verifier', { change: edited('total', 'sum') }),
        call('propose', { reason: 'Stricter.', ...edited('exists', 'isfile') }),
        'Done.',
      ],
      { verifier: LAX },
    );
    const [crash, unfit] = textsOf(await ask());
    expect(crash).toMatch(/verdict: error\nLine 2: .*NameError[\s\S]*has no solution/);
    expect(unfit).toMatch(/occurs 4 times/);
    expect((await proposals())[0].files).toMatchObject([
      { before: LAX, text: LAX.replace('exists', 'isfile') },
    ]);
  });
});
