import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { startWithTask } from '../support/engine.ts';

async function start() {
  const { engine, api } = await startWithTask({ 'a.txt': 'alpha\n' });
  const agent = apiFor(engine, { kind: 'agent', name: 'one' });
  const create = (task) => agent.draft.create({ task, state: { name: 'desk' } });
  async function propose(task, name, text, by = agent) {
    const { digest, files } = await by.task.show({ id: task });
    const change = { name, text, replaces: files[name]?.hash ?? null };
    return (await by.proposal.create({ task, digest, reason: 'Why', files: [change] })).id;
  }
  const change = async (task, name, text) =>
    agent.draft.apply({ task, proposal: await propose(task, name, text) });
  return { engine, api, agent, create, propose, change };
}

const forbidden = { code: 'forbidden' };

test('an agent changes its own draft, but no one else’s, and neither waives nor gains trust', async () => {
  const { engine, agent, create, propose, change } = await start();
  const other = apiFor(engine, { kind: 'agent', name: 'two' });
  await create('mine');
  await change('mine', 'description.md', 'Do it.');
  await change('mine', 'verify.py', '# by an agent');

  expect(engine.interpreter.trust.strangers(engine.workspace.tasks.get('mine').files)).toEqual(['verify.py']);
  for (const name of ['waivers.yaml', 'Waivers.yaml'])
    await expect(change('mine', name, '[]')).rejects.toMatchObject(forbidden);
  const guidance = 'requirements: [{ id: R1, text: Do it., kind: guidance }]';
  await expect(change('mine', 'requirements.yaml', guidance)).rejects.toMatchObject(forbidden);
  await expect(change('job', 'description.md', 'Mine now.')).rejects.toMatchObject(forbidden);
  const theirs = { task: 'mine', proposal: await propose('mine', 'description.md', 'Theirs.', other) };
  for (const by of [agent, other]) await expect(by.draft.apply(theirs)).rejects.toMatchObject(forbidden);
  expect(await agent.draft.isOwn({ task: 'mine' })).toBe(true);
});

test('whatever a person does to a draft ends that', async () => {
  const { api, agent, create, propose, change } = await start();
  const type = (id, text) => api.task.update({ id, files: [{ name: 'description.md', text }] });
  const ways = {
    undone: ({ id }) => type(id, 'Edited.').then(() => type(id, '')),
    details: ({ id }) => api.task.update({ id, details: { tags: ['mine'] } }),
    editor: ({ path }) => appendFileSync(join(path, 'description.md'), '.'),
    comment: ({ path }) => appendFileSync(join(path, 'task.yaml'), '# mine\n'),
    accepted: async ({ id }) => api.proposal.accept({ task: id, id: await propose(id, 'notes.md', 'x') }),
    rejected: async ({ id }) => api.proposal.reject({ task: id, id: await propose(id, 'notes.md', 'x') }),
  };
  for (const [task, edit] of Object.entries(ways)) {
    const made = await create(task);
    expect(await agent.draft.isOwn({ task }), task).toBe(true);
    await edit(made);
    await expect(change(task, 'verify.py', '#'), task).rejects.toMatchObject(forbidden);
  }
});
