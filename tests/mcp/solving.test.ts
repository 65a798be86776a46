import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { startWithTask, write } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';
import { connectInProcess, connectStdio, FILES } from './support.ts';

const TASK = {
  instruction: 'Write done.txt.',
  solution: [write('done.txt', 'SECRET')],
  verifier: `import os, sys  # SECRET
sys.exit(0 if os.path.exists(os.path.join(os.environ["FILESYSTEM_TEST_DIR"], "done.txt")) else 1)
`,
};

describe.skipIf(lacks('bwrap'))('an outside solver', () => {
  test('gets the instruction and the sandbox, never a verdict, and is recorded when it answers', async () => {
    const { api, root } = await startWithTask(FILES, TASK);
    const { client, call, leave } = await connectInProcess(root, { solve: 'job' });
    const { id: sandbox } = await api.sandbox.open({ task: 'job' });
    const own = (await api.sandbox.tools({ sandbox })).map(({ name }) => name);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(['get_instruction', 'submit_answer', ...own]);

    const instruction = await call('get_instruction');
    expect(instruction).toContain('Write done.txt.');
    expect(client.getInstructions()).toBe(instruction);
    expect((await client.getPrompt({ name: 'solve' })).messages[0].content.text).toBe(instruction);
    expect(JSON.stringify([tools, instruction])).not.toContain('SECRET');

    const folder = (await call('list_allowed_directories')).split('\n').at(-1);
    await call('write_file', { path: `${folder}/done.txt`, content: '' });
    expect(await call('submit_answer', { answer: 'Done.' })).toBe('The attempt is over.');
    expect(await call('submit_answer', { answer: 'Again.' })).toMatch(/^Failed: The answer has been given/);
    await leave();
    expect((await api.trial.overview({ task: 'job' })).trials).toMatchObject([
      { model: 'coder', by: { kind: 'agent' }, ending: 'answered', toolCalls: 2, grade: { verdict: 'pass' } },
    ]);
  });

  test('is not graded against an instruction that it never read', async () => {
    const { api, root } = await startWithTask(FILES, TASK);
    const { call, leave } = await connectInProcess(root, { solve: 'job' });
    await api.task.update({ id: 'job', files: [{ name: 'description.md', text: 'Write other.txt.' }] });
    expect(await call('list_allowed_directories')).toMatch(/^Failed: The instruction has changed/);
    await leave();
    expect((await api.trial.overview({ task: 'job' })).trials).toEqual([]);
  });

  test('is recorded when it leaves, unless it only looked at the tools', async () => {
    const { api, root } = await startWithTask(FILES, TASK);
    await (await connectInProcess(root, { solve: 'job' })).leave();
    const { client, call, errors } = await connectStdio(root, ['--solve', 'job', '--model', 'big-1']);
    await call('list_allowed_directories');
    await client.close();
    expect((await api.trial.overview({ task: 'job' })).trials).toMatchObject([
      { model: 'big-1', ending: 'left', grade: { verdict: 'fail' } },
    ]);
    expect(errors).toEqual([]);
    const author = await connectInProcess(root);
    expect(await author.call('show_trials', { task: 'job' })).toMatch(
      /Now: big-1 passed 0 of 1,.*ended: left/s,
    );

    const unknown = await runCli(['mcp', '--solve', 'jab', '--workspace', root]);
    expect(unknown).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('no task "jab"'),
    });
  });
});
