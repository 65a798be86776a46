import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { staleFiles } from '#shared/proposal.ts';
import { storedFiles } from '../support/folders.ts';
import { call } from '../support/scripted-model.ts';
import { resultsOf, sentAs, startAgent } from './support.ts';

const task = 'job';
const CHANGE = {
  reason: 'Asks for more.',
  instruction: 'Do more.',
  solution: { from: 'sandbox', answer: 'More.' },
  verifier: { source: 'print("PASS all")\n', side_files: [{ name: 'expected.json', text: '{}' }] },
};

async function proposed(turn = call('propose', CHANGE)) {
  const agent = await startAgent([turn, 'Have a look.']);
  await agent.ask();
  const [proposal] = await agent.proposals();
  /** What the agent is told of its proposal on its next turn. */
  const told = async () => {
    agent.model.script('I see.');
    await agent.ask();
    return new RegExp(`${proposal.id} .*`).exec(sentAs('system', agent.model.requests.at(-1))[0])[0];
  };
  return { ...agent, proposal, which: { task, id: proposal.id }, told };
}

test('a proposal of several files outlives a restart and the chat, and becomes a revision by the agent', async () => {
  const { api, engine, root, proposal, which, told, task: before } = await proposed();
  expect(proposal).toMatchObject({ digest: before.digest, status: 'pending' });
  await api.agent.clear({ task });
  await engine.close();
  await engine.open(root);
  expect(await told()).toContain('not decided yet');

  const after = await api.proposal.accept(which);
  expect(Object.keys(after.files).sort()).toEqual([
    'description.md',
    'expected.json',
    'solution.yaml',
    'verify.py',
  ]);
  expect((await api.task.revisions({ id: task })).at(-1)).toMatchObject({
    by: { kind: 'agent', name: 'scripted' },
    reason: 'Asks for more.',
    instruction: 'Do more.\n',
  });
  expect(await told()).toContain(': accepted.');
  await expect(api.proposal.accept(which)).rejects.toThrow(/decided already/);
});

test('an edited proposal says so, in the history and to the agent', async () => {
  const { api, root, which, told } = await proposed();
  const before = storedFiles(root);
  const accept = (name, text) => api.proposal.accept({ ...which, edits: [{ name, text }] });
  await expect(accept('solution.yaml', '- tool: [')).rejects.toThrow(/not valid YAML/);
  await expect(accept('other.txt', '')).rejects.toThrow(/does not change other.txt/);
  expect(storedFiles(root)).toEqual(before);

  expect((await accept('description.md', 'Do much more.')).files['description.md'].text).toBe(
    'Do much more.',
  );
  expect((await api.task.revisions({ id: task })).at(-1).reason).toBe(
    'Asks for more. (edited by The expert)',
  );
  expect(await told()).toContain("accepted with the expert's own edits");
});

test('a rejected proposal changes nothing, and the agent learns of it', async () => {
  const { api, root, which, told } = await proposed();
  const before = storedFiles(root);
  await api.proposal.reject(which);
  await expect(api.proposal.accept(which)).rejects.toMatchObject({ code: 'conflict' });
  expect(storedFiles(root)).toEqual(before);
  expect(await told()).toContain(': rejected.');
});

test('a stale proposal replaces a file only by naming it, and the replaced text stays as a revision', async () => {
  const { api, root, proposal, which, told, task: folder } = await proposed();
  writeFileSync(join(folder.path, 'description.md'), 'Typed elsewhere.');
  const now = await api.task.show({ id: task });
  expect(staleFiles(proposal, now)).toEqual(['description.md']);
  expect(await told()).toContain('stale');

  const before = storedFiles(root);
  const edit = { name: 'description.md', text: 'Do more.\n' };
  await expect(api.proposal.accept(which)).rejects.toThrow(/description.md has changed since/);
  await expect(api.proposal.accept({ ...which, edits: [edit] })).rejects.toMatchObject({ code: 'conflict' });
  expect(storedFiles(root)).toEqual(before);

  await api.proposal.accept({ ...which, edits: [{ ...edit, replaces: now.files['description.md'].hash }] });
  const history = await api.task.revisions({ id: task });
  expect(history.map(({ instruction }) => instruction)).toEqual([
    'Do the job.',
    'Typed elsewhere.',
    'Do more.\n',
  ]);
});

test('what the expert types while the model writes makes the proposal stale', async () => {
  const { api, ask, model, proposals } = await startAgent([]);
  const midway = () =>
    api.task.update({ id: task, files: [{ name: 'description.md', text: 'Typed meanwhile.' }] });
  model.script({ ...call('propose', CHANGE), midway }, 'Have a look.');
  await ask();
  await expect(api.proposal.accept({ task, id: (await proposals())[0].id })).rejects.toThrow(
    /has changed since/,
  );
});

test('a change to another file leaves a proposal acceptable', async () => {
  const { api, which } = await proposed(call('propose', { reason: 'Shorter.', instruction: 'Do.' }));
  await api.task.update({ id: task, files: [{ name: 'verify.py', text: 'pass' }] });
  const { files } = await api.proposal.accept(which);
  expect([files['description.md'].text, files['verify.py'].text]).toEqual(['Do.\n', 'pass']);
});

test('a proposal that is empty, or names what is not a file of the task, is refused', async () => {
  const side = (name) =>
    call('propose', { reason: 'Why not.', verifier: { side_files: [{ name, text: 'x' }] } });
  const { ask, proposals } = await startAgent([
    call('propose', { reason: 'Nothing.' }),
    call('propose', { reason: ' ', instruction: 'No reason.' }),
    ...['../other/verify.py', 'task.yaml', 'report.json', 'revisions/001-a.yaml'].map(side),
    'Done.',
  ]);
  expect(resultsOf(await ask()).map(({ failed }) => failed)).toEqual(Array(6).fill(true));
  expect(await proposals()).toEqual([]);
});
