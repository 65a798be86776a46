import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { finish } from '#shared/job.ts';
import { move, startEngine, write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacksPostgres, sql, startWithDatabase } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';

const V1 = { 'bills.txt': '5\n7\n', 'memo.txt': 'file me\n' };
const V2 = { 'bills.txt': '5\n7\n30\n', 'extra.txt': 'new\n' };
const ADD_UP = 'Add up `bills.txt`, and write the sum to `sum.txt` as `Total: N`.';
const SCRIPT = `from taskwright import call, variables
total = sum(map(int, open(variables["root"] + "/bills.txt")))
call("write_file", path=variables["root"] + "/sum.txt", content=f"Total: {total}\\n")
`;
const TOTAL = [write('sum.txt', 'Total: 12\n')];
const state = { name: 'desk' };

const filesOf = (texts) => Object.entries(texts).map(([name, text]) => ({ name, text }));

async function make(api, id, steps, texts, { draft = true, on = state } = {}) {
  await api.task.create({ id, state: on, files: filesOf(texts), solution: { steps } });
  if (!draft) return;
  const { files } = await finish(api.verifier.draft({ task: id }));
  await api.task.update({ id, files: filesOf(files), reason: 'Drafted' });
}

async function start() {
  const started = await startEngine();
  await started.capture(folderWith(V1));
  return { ...started, next: () => started.capture(folderWith(V2)) };
}

describe.skipIf(lacks('python'))('moving tasks to a new version', () => {
  test("reruns the script, refreshes the verifier, keeps the expert's edit, and drops an example left behind", async () => {
    const { api, next } = await start();
    const example = JSON.stringify({ label: 'valid', calls: [write('sum.txt', 'Total: 12')] });
    await make(api, 'job', TOTAL, {
      'description.md': ADD_UP,
      'solve.py': SCRIPT,
      'examples/bare.json': example,
    });
    const { text } = (await api.task.show({ id: 'job' })).files['verify.py'];
    const edited = text.replace('\ndef check_', '\n# Agreed with accounts.\ndef check_');
    await api.task.update({ id: 'job', files: filesOf({ 'verify.py': edited }), reason: 'Edited' });
    const revisions = await api.task.revisions({ id: 'job' });
    await next();

    const [moved] = (await finish(api.upgrade.apply({ state, despite: ['job'] }))).tasks;
    expect(moved).toMatchObject({
      applied: true,
      breaks: [{ kind: 'example', message: expect.stringMatching(/bare.json.*sum.txt/) }],
      movedValues: [{ place: 'sum.txt', before: 'Total: 12', after: 'Total: 42' }],
      staleInputs: [],
    });
    const task = await api.task.show({ id: 'job' });
    expect(task).toMatchObject({ status: 'valid', state: { version: 2 }, examples: [] });
    expect(task.staleAnswer).toBeUndefined();
    expect(task.files['verify.py'].text).toMatch(/# Agreed with accounts\.[\s\S]*Total: 42/);
    expect(task.files['expected.json'].text).toContain('extra.txt');
    expect((await api.task.revisions({ id: 'job' })).slice(revisions.length)).toMatchObject([
      { reason: 'Moved to desk v2', digest: task.digest },
    ]);
    expect((await finish(api.upgrade.preview({ state }))).tasks).toEqual([]);
  });

  test('a task that breaks stays, and is not hidden by a draft that asks for less', async () => {
    const { api, next } = await start();
    await make(api, 'job', [move('memo.txt', 'filed.txt')], {
      'description.md': 'Rename `memo.txt` to `filed.txt`.',
    });
    await next();
    const before = await api.task.show({ id: 'job' });
    const [kept] = (await finish(api.upgrade.apply({ state }))).tasks;
    expect(kept).toMatchObject({ outcome: 'breaks', applied: false });
    expect(kept.breaks).toMatchObject([
      { kind: 'step', evidence: [expect.stringContaining('Step 1, move_file')] },
      { kind: 'gate', evidence: expect.arrayContaining([expect.stringContaining('filed.txt')]) },
    ]);
    const said = kept.breaks.flatMap(({ message, evidence }) => [message, ...evidence]).join('\n');
    expect(said.match(/Step 1|rejects the solution/g)).toEqual(['Step 1', 'rejects the solution']);
    expect(await api.task.show({ id: 'job' })).toEqual(before);
  });

  test('with no script that fits, the answer is stale however the task moves, until a person confirms it', async () => {
    const { api, engine, next } = await start();
    await make(api, 'edited', [write('sum.txt', 'Sum: 12\n')], { 'solve.py': SCRIPT }, { draft: false });
    await make(api, 'set', TOTAL, { 'description.md': ADD_UP, 'solve.py': SCRIPT }, { draft: false });
    await next();

    const set = await api.task.update({ id: 'set', state });
    expect(set.staleAnswer).toMatchObject({ from: { version: 1 } });
    expect(set.staleAnswer.inputs).toEqual(['edited bills.txt', 'added extra.txt', 'removed memo.txt']);
    const [moved] = (await finish(api.upgrade.apply({ state }))).tasks;
    expect(moved).toMatchObject({ id: 'edited', outcome: 'stale', applied: true, movedCount: 0 });
    expect(moved.notes[0]).toContain('solve.py does not give the saved solution');

    const agent = apiFor(engine, { kind: 'agent', name: 'model' });
    await expect(agent.upgrade.confirm({ task: 'edited' })).rejects.toMatchObject({ code: 'forbidden' });
    await expect(api.upgrade.confirm({ task: 'edited', digest: 'older' })).rejects.toMatchObject({
      code: 'conflict',
    });
    expect((await api.task.show({ id: 'edited' })).staleAnswer).toBeDefined();
    expect((await api.upgrade.confirm({ task: 'edited' })).staleAnswer).toBeUndefined();
  });
});

test.skipIf(lacksPostgres())(
  'a preview shows the rows that move in a database, and keeps nothing',
  async () => {
    const dump = (rows) =>
      `CREATE TABLE bills (id int PRIMARY KEY, due int); INSERT INTO bills VALUES ${rows};`;
    const { api } = await startWithDatabase(dump('(1, 5), (2, 7)'));
    const steps = [sql('CREATE TABLE total AS SELECT sum(due) AS due FROM bills')];
    await make(api, 'job', steps, {}, { draft: false, on: { name: 'shop' } });
    const from = join(folderWith({ 'shop.sql': dump('(1, 5), (2, 7), (3, 30)') }), 'shop.sql');
    await finish(api.state.capture({ name: 'shop', env: 'postgres', from }));

    expect((await finish(api.upgrade.preview({ state: { name: 'shop' } }))).tasks).toMatchObject([
      {
        outcome: 'stale',
        movedValues: [{ before: '12', after: '42' }],
        staleInputs: [expect.stringContaining('bills')],
      },
    ]);
    const task = await api.task.show({ id: 'job' });
    expect([task.state.version, task.staleAnswer, existsSync(join(task.path, 'report.json'))]).toEqual([
      1,
      undefined,
      false,
    ]);
  },
);
