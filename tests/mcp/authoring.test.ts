import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { authoringTools } from '#engine/agents/creator/authoring-tools.ts';
import { askFor } from '#engine/agents/creator/creator.ts';
import { openDesk } from '#engine/agents/creator/desk.ts';
import { Action } from '#shared/chat.ts';
import { spawnCli } from '../support/cli.ts';
import { move, startWithTask } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';
import { connectInProcess, connectStdio, FILES } from './support.ts';

const instruction = 'Move `inbox/a.txt` to `a.txt`.';

test.skipIf(lacks('bwrap'))('an agent writes a valid task over stdio, in more than one process', async () => {
  const { api, root } = await startWithTask(FILES);
  const task = 'filing/a';
  const first = await connectStdio(root);
  expect(await first.call('list_states')).toMatch(/^desk \(version 1\): filesystem/);
  await first.call('create_task', { task, state: 'desk', title: 'File a' });
  expect(await first.call('read_task', { task })).toMatch(/is your own draft[\s\S]*inbox\/a\.txt/);
  expect(await first.call('sandbox_tools', { task })).toContain('move_file: ');
  await first.call('sandbox_call', { task, ...move('inbox/a.txt', 'a.txt') });
  await first.client.close();

  const { call, errors } = await connectStdio(root);
  expect(await call('show_diff', { task })).toBe('moved inbox/a.txt to a.txt');
  await call('propose', { task, reason: 'First', instruction, solution: { from: 'sandbox' } });
  await call('propose', { task, reason: 'Verifier', verifier: { from_draft: true } });
  const progress = [];
  const report = await call('validate', { task }, { onprogress: (event) => progress.push(event.progress) });

  expect(report).toMatch(/^Valid: every gate passes\./);
  expect(progress.slice(0, 2)).toEqual([1, 2]);
  expect(await call('list_tasks')).toContain('filing/a (desk, valid): File a');
  const authors = (await api.task.revisions({ id: task })).map(({ by }) => by);
  expect(authors).toEqual(Array(2).fill({ kind: 'agent', name: 'coder' }));
  expect([...first.errors, ...errors]).toEqual([]);
});

test('it ends cleanly when its input closes, having printed only the protocol', async () => {
  const { root } = await startWithTask(FILES);
  const child = spawnCli(['mcp', '--workspace', root]);
  const params = { name: 'sandbox_tools', arguments: { task: 'job' } };
  child.stdin.write(`not JSON\n${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  await once(child.stdout, 'readable');
  child.stdin.end();
  const [printed, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  expect([JSON.parse(printed).result.isError, status]).toEqual([false, 0]);
  expect(
    readdirSync(join(root, '.taskwright/run')).filter((name) => name.startsWith(`${child.pid}-`)),
  ).toEqual([]);
});

test("it serves each of the creator's tools and actions", async () => {
  const { api, root } = await startWithTask(FILES);
  const { client, call } = await connectInProcess(root);
  expect(client.getInstructions().length).toBeLessThan(2000);

  const tools = new Map((await client.listTools()).tools.map((tool) => [tool.name, tool]));
  for (const { name } of authoringTools(await openDesk(api, 'job')))
    expect(tools.get(name).inputSchema.required, name).toContain('task');
  expect(['read_task', 'propose'].map((name) => tools.get(name).annotations.readOnlyHint)).toEqual([
    true,
    false,
  ]);

  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(Action.options);
  const request = { action: 'evolve', topic: 'tax', moves: ['reword', 'add-exception'] };
  const { messages } = await client.getPrompt({
    name: 'evolve',
    arguments: { task: 'job', topic: 'tax', moves: 'reword, add-exception' },
  });
  expect(messages[0].content.text).toContain(askFor(request).text);
  expect(await call('get_prompt', { task: 'job', ...request })).toBe(messages[0].content.text);
  expect(await call('read_guide')).toContain('A verifier stands alone');

  await expect(client.getPrompt({ name: 'evolve', arguments: { task: 'job', moves: 'x' } })).rejects.toThrow(
    /reword/,
  );
  expect(await call('show_diff')).toMatch(/^Failed: Bad arguments for show_diff.*task/s);
  expect(await call('show_diff', { task: 'jab' })).toBe(
    'Failed: There is no task "jab". The workspace has job.',
  );
  expect(await call('waive')).toMatch(/^Failed: There is no tool "waive"/);
});

test("a proposal for a person's task reaches an open studio, and applies to what the agent read", async () => {
  const { api, engine, root } = await startWithTask(FILES, { interactive: true });
  const sent = vi.spyOn(engine.events, 'send');
  const { call } = await connectInProcess(root);
  const propose = () => call('propose', { task: 'job', reason: 'Clearer', instruction });
  await call('read_task', { task: 'job' });
  const { digest } = await api.task.update({ id: 'job', files: [{ name: 'description.md', text: 'Mine.' }] });

  expect(await call('show_diff', { task: 'job' })).toContain('has changed since you last read it');
  expect(await propose()).toMatch(/^Failed: The task has changed/);
  expect(await call('read_task', { task: 'job' })).toMatch(/not your own draft[\s\S]*Mine\./);
  expect(await propose()).toContain('waiting for the expert');
  expect(await api.proposal.list({ task: 'job' })).toMatchObject([{ digest, status: 'pending' }]);
  await vi.waitFor(() => expect(sent).toHaveBeenCalledWith({ type: 'proposals', task: 'job' }), 5000);
});

test('a long result is cut, and a later process reads on', async () => {
  const long = Array.from({ length: 9000 }, (_, line) => `${line}\n`).join('');
  const { root } = await startWithTask(FILES, { instruction: long });
  const start = await (await connectInProcess(root)).call('read_task_file', {
    task: 'job',
    name: 'description.md',
  });
  const [, page, next] = /^(.*)\n\[Cut .* with (\{.*\}),/s.exec(start);
  expect(page + (await (await connectInProcess(root)).call('read_more', JSON.parse(next)))).toBe(long);
});

test.skipIf(lacks('bwrap'))('a cancelled call stops, and the next one runs', async () => {
  const { root } = await startWithTask(FILES);
  const { call } = await connectInProcess(root);
  await call('read_task', { task: 'job' });
  const endless = { task: 'job', source: 'import time\ntime.sleep(600)' };
  await expect(call('run_script', endless, { signal: AbortSignal.timeout(500) })).rejects.toThrow();
  expect(await call('show_diff', { task: 'job' })).toBe('No changes.');
});
