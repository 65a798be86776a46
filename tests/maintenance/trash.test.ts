import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TrialStore } from '#engine/trials/store.ts';
import { finish } from '#shared/job.ts';
import { bundleOf } from '../support/bundles.ts';
import { startEngine, startWithTask } from '../support/engine.ts';
import { folderWith, writeFiles } from '../support/folders.ts';

const collect = (api, dryRun = false) => finish(api.trash.collect({ dryRun }));
const numbers = async (api) =>
  (await api.state.show({ name: 'desk' })).versions.map(({ version }) => version);

test('versions have licences, users and diffs', async () => {
  const { api, capture } = await startWithTask({ 'a.txt': 'one' });
  const { digest } = await api.state.show({ name: 'desk' });
  const first = { name: 'desk', version: 1 };
  expect(await api.state.set({ state: first, licence: 'MIT' })).toMatchObject({ digest, licence: 'MIT' });
  expect(await capture(folderWith({ 'a.txt': 'two' }))).toMatchObject({ version: 2, licence: 'MIT' });
  const again = await capture('state:desk', 'desk', { licence: 'CC0-1.0' });
  expect(again).toMatchObject({ unchanged: true, licence: 'CC0-1.0' });
  expect(await capture('state:desk@1', 'copy')).toMatchObject({ licence: 'MIT' });

  expect((await api.state.uses({ name: 'desk' })).tasks).toEqual([{ id: 'job', version: 1 }]);
  expect(await api.state.diff({ before: first, after: { name: 'copy' } })).toEqual({});
  const diff = await api.state.diff({ before: { name: 'copy' }, after: { name: 'desk' } });
  expect(diff.files).toMatchObject([{ type: 'file-edited', path: 'a.txt' }]);
});

test('what is in use stays, what is deleted comes back, and no number is used twice', async () => {
  const { api, capture, task, root } = await startWithTask({ 'a.txt': 'one' }, { verifier: 'pass\n' });
  chmodSync(join(task.path, 'verify.py'), 0o755);
  await capture(folderWith({ 'a.txt': 'two' }));
  await expect(api.trash.deleteState({ name: 'desk' })).rejects.toThrow('used by 1 task (job)');
  await expect(api.trash.deleteState({ name: 'desk', version: 1 })).rejects.toThrow('(job)');

  await api.trash.deleteState({ name: 'desk', version: 2 });
  expect(await capture(folderWith({ 'a.txt': 'three' }))).toMatchObject({ version: 3 });
  await expect(api.trash.deleteTasks({ ids: ['job', 'none'] })).rejects.toThrow('no task "none"');
  const [old] = (await api.trash.deleteTasks({ ids: ['job'] })).deleted;
  await api.trash.deleteState({ name: 'desk' });
  expect((await api.state.list()).states).toEqual([]);
  expect(await collect(api)).toEqual({ objects: 0, bytes: 0, held: 0 });

  await api.task.create({ id: 'job/inner' });
  await expect(api.trash.restore({ entries: ['desk', 'job'] })).rejects.toThrow('tasks/job is in its place');
  expect(existsSync(join(root, 'states/desk'))).toBe(false);
  await api.trash.deleteTasks({ ids: ['job/inner'] });
  expect(await capture(folderWith({ 'a.txt': 'four' }))).toMatchObject({ version: 4 });
  await api.trash.restore({ entries: ['desk', 'desk@2', old.id] });
  expect(await numbers(api)).toEqual([1, 2, 3, 4]);
  expect(await api.task.show({ id: 'job' })).toEqual(task);
  expect(statSync(join(task.path, 'verify.py')).mode & 0o100).toBe(0o100);

  await api.trash.deleteState({ name: 'desk', version: 4 });
  expect(await api.trash.empty({})).toEqual({ removed: 2 });
  const counted = await collect(api, true);
  expect(counted).toMatchObject({ objects: 2, held: 0 });
  expect(await collect(api)).toEqual(counted);
  expect(await capture(folderWith({ 'a.txt': 'five' }))).toMatchObject({ version: 5 });
  expect(await finish(api.state.check())).toMatchObject({ ok: true });
});

test('a folder that someone else put in the trash is never forgotten', async () => {
  const { api, root } = await startWithTask({ 'a.txt': 'one' });
  writeFiles(root, { 'trash/old-drafts/a.txt': 'mine', 'trash/damaged/deleted.yaml': '[' });
  expect(await api.trash.empty({})).toEqual({ removed: 1 });
  await expect(collect(api)).rejects.toThrow('Move it out of trash/');
  await expect(api.trash.empty({ entries: ['old-drafts'] })).rejects.toThrow('Move it out of trash/');
  // The window names all that it lists.
  const [{ id }] = (await api.trash.deleteTasks({ ids: ['job'] })).deleted;
  expect(await api.trash.empty({ entries: [id, 'old-drafts'] })).toEqual({ removed: 1 });
  expect(readFileSync(join(root, 'trash/old-drafts/a.txt'), 'utf8')).toBe('mine');
});

test('a file with conflict marks stops deleting and collecting', async () => {
  const { api, task, root } = await startWithTask({ 'a.txt': 'one' });
  const [revision] = readdirSync(join(task.path, 'revisions'));
  const attempts = [
    [join(task.path, 'revisions', revision), () => collect(api)],
    [join(root, 'states/desk/state.yaml'), () => collect(api)],
    [join(task.path, 'task.yaml'), () => api.trash.deleteState({ name: 'desk' })],
  ];
  for (const [file, attempt] of attempts) {
    const text = readFileSync(file, 'utf8');
    writeFileSync(file, `<<<<<<< ours\n${text}=======\n${text}>>>>>>> theirs\n`);
    await expect(attempt()).rejects.toThrow(/\.yaml.*merge conflict marks/);
    writeFileSync(file, text);
  }
  expect(await finish(api.state.check())).toMatchObject({ ok: true });
});

test('a state with one number twice is refused, and loses nothing until one is renumbered', async () => {
  const { api, capture, root } = await startWithTask({ 'a.txt': 'one' });
  await capture(folderWith({ 'a.txt': 'ours' }));
  await capture(folderWith({ 'a.txt': 'theirs' }));
  await api.task.update({ id: 'job', state: { name: 'desk' } });
  for (const file of ['states/desk/state.yaml', 'tasks/job/task.yaml'])
    writeFiles(root, { [file]: readFileSync(join(root, file), 'utf8').replace('version: 3', 'version: 2') });
  const merged = readFileSync(join(root, 'states/desk/state.yaml'), 'utf8');

  expect(await finish(api.state.check())).toMatchObject({ ok: false });
  for (const attempt of [
    () => collect(api),
    () => capture(folderWith({ 'a.txt': 'more' })),
    () => api.trash.deleteState({ name: 'desk', version: 2 }),
    () => bundleOf(api, ['job']),
  ])
    await expect(attempt()).rejects.toThrow('two versions have the number 2');

  writeFiles(root, { 'states/desk/state.yaml': merged.replace(/(.*)version: 2/s, '$1version: 3') });
  expect(await finish(api.state.check())).toMatchObject({ ok: true });
  expect((await api.state.uses({ name: 'desk' })).tasks).toEqual([{ id: 'job', version: 3 }]);
  await bundleOf(api, ['job']);
});

test('what another engine has stored, and not yet named, is kept while it runs', async () => {
  const { api, root } = await startWithTask({ 'a.txt': 'one' });
  const { engine } = await startEngine({ root });
  const work = { messages: [], end: { diff: {}, calls: [] } };
  const { end } = new TrialStore(engine.workspace, 'job').keepWork('t1', work);
  expect(await collect(api)).toMatchObject({ objects: 0, held: 2 });
  expect(engine.workspace.objects.has(end)).toBe(true);
  await engine.close();
  expect(await collect(api)).toMatchObject({ objects: 2, held: 0 });
});
