import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { environmentOf } from '#engine/environments/registry.ts';
import { finish } from '#shared/job.ts';
import { folderWith, storedFiles, writeFiles } from '../support/folders.ts';
import { ADD, EASY, INSTRUCTION, LEDGER, startExchange, TASKS } from './support.ts';

const ROOT = '/Users/Ann Lee/bench/.mcpmark_backups/backup_filesystem_ledger_add_up_4711';

function exchange(call_id, name, args, text) {
  const result = JSON.stringify({ content: [{ type: 'text', text }], isError: false });
  return [
    { type: 'function_call', call_id, name, arguments: JSON.stringify(args) },
    { type: 'function_call_output', call_id, output: JSON.stringify({ type: 'text', text: result }) },
  ];
}

function resultAt(folder, { run, total, success, error = null }) {
  const meta = {
    model_name: 'solver-1.5',
    mcp: 'filesystem',
    time: { start: `2025-03-0${run}T10:00:00.123456` },
    execution_result: { success, error_message: error },
    token_usage: { input_tokens: 90, output_tokens: 10 },
    turn_count: 3,
  };
  const messages = [
    { role: 'user', content: `${INSTRUCTION.replaceAll('\r', '')}\n\nWork alone.` },
    ...exchange('a', 'list_allowed_directories', {}, `Allowed directories:\n${ROOT}`),
    ...exchange('b', 'write_file', { path: `${ROOT}/total.txt`, content: total }, 'Written.'),
    {
      role: 'assistant',
      type: 'message',
      content: [{ type: 'output_text', text: '<think>Hm.</think>\nDone.' }],
    },
  ];
  const path = folder.replace('/', `/run-${run}/`);
  return {
    [`${path}/meta.json`]: JSON.stringify(meta),
    ...(total && { [`${path}/messages.json`]: JSON.stringify(messages) }),
  };
}

const STANDARD = 'solver-1-5__filesystem/ledger__add_up';
const RESULTS = {
  ...resultAt(STANDARD, { run: 1, total: '7', success: true }),
  ...resultAt(STANDARD, { run: 2, total: '8', success: true }),
  ...resultAt(STANDARD, { run: 3, success: false, error: 'State Duplication Error' }),
  ...resultAt('solver-1-5__filesystem-easy/ledger__add', { run: 1, total: '9', success: false }),
  ...resultAt('solver-1-5__filesystem/ledger__unknown', { run: 1, total: '7', success: true }),
};

test('imports results as trials that can be regraded, kept and exported again', async () => {
  const { api, root, bring, send } = await startExchange({ trusting: true });
  const [checkout, results] = [folderWith(TASKS), folderWith(RESULTS)];
  const trialsOf = async (task) => (await api.trial.overview({ task })).trials;
  await bring(checkout);

  const { imported, skipped } = await bring(results);
  expect([imported.length, skipped]).toMatchObject([4, [{ id: 'ledger__unknown' }]]);
  const [unread] = await trialsOf(EASY);
  expect(unread).toMatchObject({
    reported: { verdict: 'fail' },
    error: expect.stringContaining('state is not here'),
  });
  expect((await api.trial.show({ task: EASY, trial: unread.id })).messages.at(-1).text).toBe('Done.');
  expect((await bring(results)).imported).toEqual([]);

  await bring(writeFiles(checkout, LEDGER));
  expect((await bring(results)).imported).toHaveLength(4);
  await finish(api.trial.regrade({ task: ADD }));
  const trials = await trialsOf(ADD);
  expect(trials.map(({ reported, grade }) => [reported.verdict, grade?.verdict])).toEqual([
    ['pass', 'pass'],
    ['pass', 'fail'],
    ['error', undefined],
  ]);
  const { solution } = await finish(api.trial.keep({ task: ADD, trial: trials[0].id, as: 'solution' }));
  expect(solution).toEqual([{ tool: 'write_file', arguments: { path: '{{root}}/total.txt', content: '7' } }]);

  rmSync(join(root, '.taskwright/trials', EASY), { recursive: true });
  const out = folderWith();
  const { exported, notes } = await send(out, { trials: true });
  expect(exported.find(({ id }) => id === ADD).check.status).toBe('pass');
  const read = (path) => JSON.parse(readFileSync(join(out, 'results/taskwright', path), 'utf8'));
  expect(
    [1, 2, 3].map((run) => read(`${STANDARD.replace('/', `/run-${run}/`)}/meta.json`).execution_result),
  ).toMatchObject([
    { success: true, error_message: null },
    { success: false, error_message: null },
    { success: false, error_message: expect.stringContaining('unavailable') },
  ]);
  const partial = read('solver-1-5__filesystem-easy/run-1/ledger__add/messages.json');
  expect(partial.map(({ type }) => type)).toEqual([undefined, 'function_call', 'function_call', 'message']);
  expect(notes.join()).toMatch(/1 trial ended in an error.*transcript of 1 trial.*more trials of some tasks/);
  expect((await bring(join(out, 'results'))).imported).toEqual([]);
});

test('does not take a run on a longer instruction for one on what is left of it', async () => {
  const { api, bring } = await startExchange();
  await bring(folderWith(TASKS));
  await api.task.update({ id: ADD, files: [{ name: 'description.md', text: '# Add up\n' }] });
  const { notes } = await bring(folderWith(resultAt(STANDARD, { run: 1, total: '7', success: true })));
  expect(notes.join()).toContain('1 trial had another instruction');
});

test('refuses a result that is cut short, and imports none', async () => {
  const { root, bring } = await startExchange();
  await bring(folderWith(TASKS));
  const before = storedFiles(root);
  const cut = 'solver-1-5__filesystem/run-2/ledger__add_up/messages.json';
  await expect(bring(folderWith({ ...RESULTS, [cut]: '[{"role": "us' }))).rejects.toThrow(
    `${cut} is not JSON`,
  );
  expect(storedFiles(root)).toEqual(before);
});

test("finds a run's database by its name, also where PostgreSQL cut that short", () => {
  const { variablesIn } = environmentOf('postgres').mcpmark;
  for (const database of ['mcpmark_lego_count_20250301100000', 'mcpmark_lego_'.padEnd(63, 'x')])
    expect(
      variablesIn(['TABLE mcpmark_lego_notes', `GRANT ALL ON DATABASE ${database} TO a`], 'lego'),
    ).toEqual({ database });
});
