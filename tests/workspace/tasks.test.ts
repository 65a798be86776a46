import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startEngine, startWithTask, write } from '../support/engine.ts';
import { folderWith, storedFiles, writeFiles } from '../support/folders.ts';

const instruct = (api, text, more = {}) =>
  api.task.update({
    id: 'job',
    files: [{ name: 'description.md', text, replaces: more.replaces }],
    reason: more.reason,
  });

test('a task has defaults, and details are no part of its digest', async () => {
  const { api } = await startWithTask({ a: 'a' });
  const task = await api.task.create({ id: 'finance/pay-invoices', state: { name: 'desk' } });
  expect(task).toMatchObject({
    title: 'Pay invoices',
    category: 'finance',
    author: 'The expert',
    difficulty: 'medium',
  });
  const changed = await api.task.update({ id: task.id, details: { title: 'Pay', tags: ['2024'] } });
  expect(changed).toMatchObject({ title: 'Pay', tags: ['2024'], digest: task.digest });
});

test.each(['../x', 'a//b', '/a', 'A', 'a b', 'nul', '.git', 'a\\b', '', 'job', 'job/inner'])(
  'the id "%s" is refused, and nothing is written',
  async (id) => {
    const { api, root } = await startWithTask({ a: 'a' });
    const before = storedFiles(root);
    await expect(api.task.create({ id })).rejects.toThrow(/cannot be a task's id|Choose another id/);
    expect(storedFiles(root)).toEqual(before);
  },
);

test.each(['../escape', 'report.json', 'revisions/001-a.yaml', '/etc/x'])(
  'a task cannot be given %s',
  async (name) => {
    const { api } = await startWithTask({ a: 'a' });
    await expect(api.task.update({ id: 'job', files: [{ name, text: '' }] })).rejects.toThrow(
      /cannot be one of/,
    );
  },
);

test('a write that names a stale hash changes none of its files', async () => {
  const { api, task, root } = await startWithTask({ a: 'a' });
  writeFiles(task.path, { 'description.md': 'Edited outside.' });
  const before = storedFiles(join(root, 'tasks'));
  const files = [
    { name: 'verify.py', text: 'pass', replaces: null },
    { name: 'description.md', text: 'Edited inside.', replaces: task.files['description.md'].hash },
  ];
  await expect(api.task.update({ id: 'job', files, reason: 'Both' })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(storedFiles(join(root, 'tasks'))).toEqual(before);
});

test('every revision is kept, with edits made between them, and any can be restored', async () => {
  const { api, task } = await startWithTask({ a: 'a' }, { instruction: 'First.', verifier: '# first' });
  writeFiles(task.path, {
    'description.md': 'Outside.',
    'verify.py': '# second',
    'extra.bin': Buffer.from([0]),
  });
  await instruct(api, 'Harder.', { reason: 'Hide the path' });
  await instruct(api, 'Harder.', { reason: 'Nothing new' });
  const revisions = await api.task.revisions({ id: 'job' });
  expect(revisions.map(({ instruction, reason }) => [instruction, reason])).toEqual([
    ['First.', 'Created'],
    ['Outside.', expect.any(String)],
    ['Harder.', 'Hide the path'],
  ]);

  const restore = (scope, { id }) => api.task.restore({ id: 'job', revision: id, scope });
  expect((await restore('instruction', revisions[0])).files).toMatchObject({
    'description.md': { text: 'First.' },
    'verify.py': { text: '# second' },
  });
  expect((await restore('everything', revisions[0])).digest).toBe(task.digest);
  expect((await restore('everything', revisions[2])).digest).toBe(revisions[2].digest);
});

test('keys, comments and files that we do not know are kept', async () => {
  const { api, task } = await startWithTask({ a: 'a' });
  const details = join(task.path, 'task.yaml');
  writeFiles(task.path, {
    'task.yaml': `# Ours.\nticket: T-12\n${readFileSync(details)}`,
    'data/label.txt': 'x\r\n',
  });
  await api.task.update({ id: 'job', details: { difficulty: 'hard' } });
  expect(readFileSync(details, 'utf8')).toMatch(/^# Ours.\nticket: T-12\n.*difficulty: hard/s);
  expect(readFileSync(join(task.path, 'data/label.txt'), 'utf8')).toBe('x\r\n');
});

test('broken tasks and states are listed with their causes, beside the sound ones', async () => {
  const { api, root } = await startWithTask({ a: 'a' });
  writeFiles(root, {
    'tasks/yaml/task.yaml': 'title: [unclosed',
    'tasks/merge/task.yaml': 'title: a\n<<<<<<< HEAD\nauthor: b\n=======\nauthor: c\n>>>>>>> theirs\n',
    'tasks/orphan/task.yaml': `state: { name: gone, version: 1, digest: ${'a'.repeat(64)} }`,
    'tasks/level/task.yaml': 'difficulty: brutal',
    'tasks/steps/description.md': 'Fine.',
    'tasks/steps/solution.yaml': '- tool: a\n  args: {}',
    'tasks/Bad Name/description.md': 'Fine.',
    'states/torn/state.yaml': 'env: [',
  });
  const { tasks } = await api.task.list();
  expect(Object.fromEntries(tasks.map(({ id, problems }) => [id, problems.join()]))).toEqual({
    job: '',
    yaml: expect.stringMatching(/task.yaml is not valid YAML.*line 1/),
    merge: expect.stringContaining('At line 2, it has merge conflict marks'),
    orphan: expect.stringContaining('no state "gone"'),
    level: expect.stringContaining('"difficulty"'),
    steps: expect.stringMatching(/solution.yaml, step 1.*"args"/),
    'Bad Name': expect.stringContaining('Rename its folder'),
  });
  expect(await api.state.list()).toMatchObject({
    states: [{ name: 'desk' }],
    problems: [{ subject: 'torn' }],
  });
  await expect(api.task.update({ id: 'yaml', details: { title: 'New' } })).rejects.toThrow(/not valid YAML/);
});

test('any text survives in a solution', async () => {
  const { api } = await startWithTask({ a: 'a' });
  const texts = [
    '',
    ' ',
    '\n',
    ' \n ',
    '  indented\nnot\n\n\n',
    'crlf\r\n',
    '\ufeffbom',
    '\ttab\n',
    '123',
    '\0\u2028',
    '<<<<<<< a\n',
  ];
  const steps = [...texts.map((text) => write('f', text)), { answer: '1.50' }];
  expect((await api.task.update({ id: 'job', solution: { steps } })).solution).toEqual(steps);
});

test('edits made on disk are announced', async () => {
  const { engine, task } = await startWithTask({ a: 'a' }, { interactive: true });
  const seen = [];
  void (async () => {
    for await (const event of engine.events.listen(AbortSignal.timeout(60_000))) seen.push(event);
  })();
  writeFiles(join(task.path, '..'), { 'group/new/description.md': 'New.' });
  await expect.poll(() => seen).toContainEqual({ type: 'task', id: 'group/new' });
  seen.length = 0;
  rmSync(join(task.path, '../group'), { recursive: true });
  await expect.poll(() => seen).toContainEqual({ type: 'tasks' });

  writeFiles(task.path, { 'trials/one.yaml': '' });
  await expect.poll(() => seen).toContainEqual({ type: 'trials', task: 'job' });
  writeFiles(engine.workspace.scratch.path('agent'), { 'job/proposals/one.json': '' });
  await expect.poll(() => seen).toContainEqual({ type: 'proposals', task: 'job' });
});

test("a newer format, and a folder whose tasks/ is someone else's, are refused", async () => {
  await expect(startEngine({ root: folderWith({ 'taskwright.yaml': 'format: 2' }) })).rejects.toThrow(
    /Update Taskwright/,
  );
  for (const file of ['tasks/todo.txt', 'trash/old-drafts/a.txt'])
    await expect(startEngine({ root: folderWith({ [file]: '' }) })).rejects.toThrow(/already holds files/);
});
