import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Model } from '#engine/agents/model/model.ts';
import { apiFor } from '#engine/api/router.ts';
import { reworded } from '#engine/environments/mcp/generate/instruction.ts';
import { finish } from '#shared/job.ts';
import { troubles } from '../records/drafted.ts';
import { notesApp } from '../support/apps.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

describe.skipIf(lacks('python'))('generating', () => {
  test("on the starter's persona gives an agent drafts whose solutions find every id themselves", async () => {
    const root = folderWith();
    const { api, engine } = await startEngine({ root });
    for (const folder of ['objects', 'states/garden-office'])
      cpSync(join('task-library', folder), join(root, folder), { recursive: true });
    const state = { name: 'garden-office' };
    expect((await finish(api.persona.populate({ state }))).unchanged).toBe(true);

    const agent = apiFor(engine, { kind: 'agent', name: 'Outsider' });
    await expect(async () => finish(agent.persona.populate({ state }))).rejects.toMatchObject({
      code: 'forbidden',
    });
    const { tasks } = await finish(agent.persona.generate({ state, count: 2, changes: 4 }));
    expect(new Set(tasks.map(({ chain }) => chain.toSorted().join())).size).toBe(2);
    for (const { id, instruction, solution, removed, warnings } of tasks) {
      expect(warnings).toEqual([]);
      expect(removed.length).toBeGreaterThan(1);
      for (const { value, left, steps } of removed) {
        expect(instruction + JSON.stringify(solution)).not.toContain(value);
        expect(JSON.stringify(solution.slice(-4))).toContain(`{{${solution[steps.at(-1) - 1].name}.`);
        expect(instruction).toContain(/“.*?”/.exec(left)[0]);
      }
      expect(await agent.draft.isOwn({ task: id })).toBe(true);
    }
    const [{ id: task, solution }] = tasks;
    const { results } = await finish(api.verifier.run({ task, attempts: [solution, solution.slice(0, -1)] }));
    expect([...troubles(results[0]), ...results[0].failedCalls]).toEqual([]);
    expect(results[1].verdict).toBe('fail');
  });

  test('keeps an id that nothing leads to alone, repeats no chain, and checks the wording of a model', async () => {
    const from = notesApp({ add_note: 'def handle(user, arguments):\n    return user["absent"]\n' });
    const note = (id) => ({ [id]: { id, text: 'Order paper', author: 'p1' } });
    const user = JSON.parse(readFileSync(join(from, 'user.json'), 'utf8'));
    user.books = { work: { name: 'Work', notes: { ...note('n1'), ...note('n2') } } };
    writeFileSync(join(from, 'user.json'), JSON.stringify(user));
    const model = await startScriptedModel([
      'Please tidy my notes.',
      ({ messages }) => `Bin ${JSON.stringify(messages).match(/“n\d”/g).join(' and ')}, please.`,
    ]);
    const { api } = await startEngine();
    await finish(api.state.capture({ name: 'notes', env: 'mcp', from }));
    await api.settings.save(model.settings);
    const generate = (changes) =>
      finish(api.persona.generate({ state: { name: 'notes' }, count: 2, changes }));

    const { tasks, notes } = await generate(1);
    expect(tasks).toMatchObject([
      {
        instruction: expect.stringMatching(/^Delete the note whose id is “n\d”/),
        writtenBy: 'template',
        removed: [],
        warnings: [expect.stringMatching(/no read-only call leads/), expect.stringMatching(/left out “n\d”/)],
      },
    ]);
    expect(notes).toEqual([
      expect.stringMatching(/^Only 1 new chain/),
      expect.stringMatching(/^add_note.*KeyError/s),
    ]);
    expect((await generate(1)).tasks).toEqual([]);
    expect((await generate(2)).tasks).toMatchObject([
      { writtenBy: 'model', instruction: expect.stringMatching(/^Bin/) },
    ]);
  });
});

test.each([
  ['Order 44 of “Paper”, and cancel order 7.', 'model'],
  ['Order some “Paper”, and cancel order 7.', 'template'],
  ['Order 44 of “Paper”, and cancel order 77.', 'template'],
])('a wording must keep the numbers: %s', async (text, writtenBy) => {
  const model = await startScriptedModel([text]);
  const draft = '1. Order “Paper”, with 44 as the quantity.\n2. Cancel the order whose id is 7.\n';
  expect(
    await reworded(draft, { removed: [] }, new Model(model.settings), new AbortController().signal),
  ).toMatchObject({ writtenBy });
});
