import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bundleImporter } from '#engine/exchange/bundle/importer.ts';
import { writeZip } from '#engine/exchange/bundle/zip-writer.ts';
import { independentTries } from '#engine/review/confirmation.ts';
import { TrialStore } from '#engine/trials/store.ts';
import { readRevisions } from '#engine/workspace/revisions.ts';
import { finish } from '#shared/job.ts';
import { bundleOf, entriesOf, hashOf, importInto } from '../support/bundles.ts';
import { EXPERT, startEngine, startWithTask, write } from '../support/engine.ts';
import { folderWith, storedFiles, writeFiles } from '../support/folders.ts';
import { lacksPostgres } from '../support/postgres.ts';
import { lacks, programPath } from '../support/programs.ts';

const VERIFIER = `import os, pathlib, sys
root = pathlib.Path(os.environ["FILESYSTEM_TEST_DIR"])
found = {str(path.relative_to(root)): path.is_file() and path.read_bytes().strip() for path in root.rglob("*")}
done = found == {"a.txt": b"a", "done.txt": b"yes"}
print("PASS done" if done else "FAIL done: expected done.txt and no other change, found otherwise")
sys.exit(0 if done else 1)
`;

const requestChanges = (api, reviewer, more = {}) =>
  api.review.submit({ task: 'job', reviewer, decision: 'request-changes', note: 'Say more.', ...more });

async function solveBlind({ api }, reviewer) {
  const { id: sandbox } = await api.review.sandbox({ task: 'job' });
  await finish(api.sandbox.replay({ sandbox, steps: [write('done.txt', 'yes')] }));
  return finish(api.review.solveBlind({ task: 'job', reviewer, sandbox }));
}

describe('a bundle', () => {
  test.skipIf(lacks('python'))(
    'carries an approved task, whose evidence counts once it is proven again',
    async () => {
      const sender = await startWithTask(
        { 'a.txt': 'a' },
        { solution: [write('done.txt', 'yes')], verifier: VERIFIER },
      );
      await finish(sender.api.validation.run({ tasks: ['job'] }));
      await solveBlind(sender, 'Rita');
      const sent = await sender.api.review.submit({ task: 'job', reviewer: 'Rita', decision: 'approve' });
      const out = folderWith();
      const { exported } = await finish(
        sender.api.exchange.export({ tasks: ['job'], format: 'bundle', out }),
      );
      expect(exported[0].check.status).toBe('pass');
      expect(readdirSync(out)).toEqual(['job.bundle.zip']);
      const report = (await entriesOf(exported[0].path))['report.html'].toString();
      for (const text of [
        'Confirmed by Rita, solving blind',
        'rejects-wrong',
        '0 survived',
        'desk, version 1',
      ])
        expect(report).toContain(text);

      const { api } = await startEngine();
      const { imported, states } = await importInto(api, out);
      expect([imported.map(({ kind }) => kind), states]).toEqual([['task', 'review', 'trial'], ['desk']]);
      const arrived = {
        digest: sent.digest,
        reviews: sent.reviews,
        status: 'draft',
        report: { imported: true },
      };
      expect(await api.task.show({ id: 'job' })).toMatchObject(arrived);
      expect((await api.review.dossier({ task: 'job' })).confirmations).toEqual([]);

      await finish(api.validation.run({ tasks: ['job'] }));
      expect((await api.task.show({ id: 'job' })).status).toBe('approved');
      expect((await api.review.dossier({ task: 'job' })).confirmations).toMatchObject([{ by: 'Rita' }]);
    },
  );

  test.skipIf(lacksPostgres())('carries a database task', async () => {
    const sender = await startEngine();
    await sender.api.workspace.create({ path: sender.root, starter: true });
    const id = 'merge-duplicate-members';
    const { exported } = await finish(
      sender.api.exchange.export({ tasks: [id], format: 'bundle', out: folderWith(), draft: true }),
    );
    expect(exported[0].check.status).toBe('pass');
    const { api, engine } = await startEngine();
    await importInto(api, exported[0].path);
    expect(engine.workspace.tasks.get(id)).toMatchObject({
      digest: sender.engine.workspace.tasks.get(id).digest,
      env: 'postgres',
      problems: [],
    });
    expect((await finish(api.state.check())).ok).toBe(true);
  });

  test('has the same bytes whenever, wherever and in whatever order it is made', async () => {
    const { api, root } = await startWithTask({ 'a.txt': 'a', 'empty.txt': '' });
    writeFiles(root, {
      'tasks/ideas/später/x': '',
      'tasks/ideas/bare/description.md': 'No state.\r\n',
      'tasks/ideas/bare/é.bin': Buffer.of(0, 255),
    });
    const first = await bundleOf(api, ['job', 'ideas/bare']);

    const copy = folderWith();
    for (const name of ['taskwright.yaml', 'tasks', 'states', 'objects'])
      cpSync(join(root, name), join(copy, name), { recursive: true });
    vi.stubEnv('TZ', 'Asia/Kolkata');
    vi.setSystemTime('2031-05-06T07:08:09Z');
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    const elsewhere = await startEngine({ root: copy });
    expect(hashOf(await bundleOf(elsewhere.api, ['ideas/bare', 'job']))).toBe(hashOf(first));

    const receiver = await startEngine();
    const { imported } = await importInto(receiver.api, first);
    expect(imported[0]).toMatchObject({ id: 'ideas/bare', lacks: ['a state', 'a solution', 'a verifier'] });
    expect(receiver.engine.workspace.tasks.get('ideas/bare').digest).toBe(
      (await api.task.show({ id: 'ideas/bare' })).digest,
    );
  });

  test('holds nothing of an earlier version of the state, and keeps provenance', async () => {
    const { api, engine, root, capture } = await startWithTask({ 'a.txt': 'hunter2' });
    const files = (text) => [{ path: 'expected.json', content: text }];
    const by = { kind: 'person', name: 'Ann' };
    const old = await engine.workspace.tasks.update('job', {
      by,
      files: files('"hunter2"'),
      reason: 'Drafted',
    });
    await requestChanges(api, 'Rita');
    const store = new TrialStore(engine.workspace, 'job');
    const work = store.keepWork('t', { messages: [], end: { diff: {}, answer: 'hunter2', calls: [] } });
    const counts = { run: 1, turns: 1, toolCalls: 0, durationMs: 1, servers: [], ending: 'answered' };
    await store.add({
      id: 't',
      batch: 't',
      model: 'm',
      at: '',
      by,
      digest: old.digest,
      question: old.digest,
      state: old.state,
      ...counts,
      ...work,
    });
    await capture(folderWith({ 'a.txt': 'clean' }));
    const record = join(root, 'states/desk/state.yaml');
    writeFileSync(record, `${readFileSync(record)}    licence: CC0-1.0\n`);
    await engine.workspace.tasks.update('job', {
      by,
      files: files('"clean"'),
      state: engine.workspace.states.pin({ name: 'desk' }),
      details: { staleAnswer: { from: old.state, inputs: ['removed hunter2.txt'] } },
    });

    const { exported, notes } = await finish(
      api.exchange.export({ tasks: ['job'], format: 'bundle', out: folderWith(), draft: true }),
    );
    expect(readFileSync(exported[0].path).includes('hunter2')).toBe(false);
    expect(notes).toEqual([
      'The answer of "job" may be stale.',
      'Left out 1 trial of "job" on another version of its state.',
    ]);
    const receiver = await startEngine();
    await importInto(receiver.api, exported[0].path);
    expect(receiver.engine.workspace.tasks.get('job').staleAnswer.from).toEqual(old.state);
    expect(receiver.engine.workspace.states.get({ name: 'desk' }).versions).toEqual([
      engine.workspace.states.get({ name: 'desk' }).versions[1],
    ]);
    expect(receiver.engine.workspace.states.get({ name: 'desk' }).licence).toBe('CC0-1.0');
    expect((await receiver.api.review.dossier({ task: 'job', reviewer: 'Rita' })).since).toBeDefined();
  });

  test('shows text from a task as text, in a report that needs nothing else', async () => {
    const markup = '</pre><script>alert(1)</script><img src="x"> {{> style}} {{{digest}}}';
    const { api, engine } = await startWithTask(
      { 'a.txt': 'a' },
      { instruction: markup, verifier: `# ${markup}` },
    );
    const details = { title: markup, author: markup, tags: [markup] };
    await engine.workspace.tasks.update('job', { by: { kind: 'person', name: 'Ann' }, details });
    await requestChanges(api, markup, {
      note: markup,
      comments: [{ file: 'verify.py', line: 1, text: markup }],
    });
    const report = (await entriesOf(await bundleOf(api, ['job'])))['report.html'].toString();
    expect(report).toContain("default-src 'none'");
    expect(report).toContain('&lt;script&gt;alert(1)');
    expect(report).toContain('{{{digest}}}');
    expect(report).not.toMatch(/<script|<img|<link|https?:/);
  });

  test.skipIf(lacks('python'))(
    'is a zip that other tools read, also with more entries than a plain one holds',
    async () => {
      const path = join(folderWith(), 'many.zip');
      const entries = Array.from({ length: 0x10000 }, (_, n) => ({
        path: `é${n}`,
        size: n ? 0 : 1,
        chunks: () => (n ? [] : [Buffer.from('a')]),
      }));
      await writeZip(path, entries);
      const read =
        'import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print(len(z.namelist()), z.read("\\xe90"))';
      expect(execFileSync(programPath('python'), ['-c', read, path]).toString().trim()).toBe("65536 b'a'");
    },
  );
});

describe('importing a bundle', () => {
  test('does not vouch for its code', async () => {
    const { api, root } = await startEngine();
    writeFiles(root, { 'tasks/job/verify.py': 'print("from a stranger")\n' });
    const receiver = await startEngine();
    await importInto(receiver.api, await bundleOf(api, ['job']));
    const { interpreter, workspace } = receiver.engine;
    expect(interpreter.trust.strangers(workspace.tasks.get('job').files)).toEqual(['verify.py']);
  });

  test('reports any number of arrivals, and what came before a path that is refused', async () => {
    const good = await bundleOf((await startWithTask({ 'a.txt': 'a' })).api, ['job']);
    const { api } = await startEngine();
    const damaged = join(folderWith({ 'damaged.zip': 'PK' }), 'damaged.zip');
    await expect(importInto(api, [good, damaged])).rejects.toThrow(
      'Imported 1 task, 1 state. These stay: job.',
    );

    const imported = Array(150_000).fill({ kind: 'trial', id: 'job', source: '', lacks: [] });
    const read = vi.spyOn(bundleImporter, 'read').mockResolvedValue({ imported, skipped: [], states: [] });
    onTestFinished(() => read.mockRestore());
    expect((await importInto(api, good)).imported.length).toBe(imported.length);
  });

  test('again adds only new reviews', async () => {
    const sender = await startWithTask({ 'a.txt': 'a' });
    const { api, root } = await startEngine();
    const first = await bundleOf(sender.api, ['job']);
    await importInto(api, first);
    const before = storedFiles(root);
    expect(await importInto(api, first)).toMatchObject({
      imported: [],
      skipped: [{ id: 'job' }],
      states: [],
    });
    expect(storedFiles(root)).toEqual(before);

    await requestChanges(sender.api, 'Rita');
    expect(await bundleOf(sender.api, ['job'], { out: dirname(first) })).toBe(first);
    expect((await importInto(api, first)).imported).toMatchObject([{ kind: 'review' }]);
    expect(storedFiles(root)).toMatchObject(before);
  });

  test('says that only the details differ, and takes them when told to replace', async () => {
    const sender = await startWithTask({ 'a.txt': 'theirs' });
    const change = (details) => sender.engine.workspace.tasks.update('job', { by: EXPERT, details });
    await change({ staleAnswer: { from: sender.task.state, inputs: ['edited a.txt'] } });
    const first = await bundleOf(sender.api, ['job']);
    expect((await importInto(sender.api, first, { replace: true })).imported).toEqual([]);
    const { api, engine, capture } = await startEngine();
    await capture(folderWith({ 'a.txt': 'ours' }));
    await importInto(api, first);
    const { state } = engine.workspace.tasks.get('job');

    await change({ staleAnswer: null, title: 'New' });
    const second = await bundleOf(sender.api, ['job']);
    expect((await importInto(api, second)).skipped[0].reason).toContain('other details');
    expect(await importInto(api, second, { replace: true })).toMatchObject({
      imported: [{ kind: 'task' }],
      notes: expect.arrayContaining(['Before, "job" had title "Job".']),
    });
    const task = engine.workspace.tasks.get('job');
    expect([task.title, task.staleAnswer, task.state]).toEqual(['New', undefined, state]);
    expect((await importInto(api, second, { replace: true })).imported).toEqual([]);
  });

  test('skips a different task, or keeps it as a revision, and leaves a state of the same name alone', async () => {
    const sender = await startWithTask({ 'a.txt': 'theirs' }, { instruction: 'Theirs.' });
    const archive = await bundleOf(sender.api, ['job']);
    const { api, engine, root, task } = await startWithTask({ 'a.txt': 'ours' }, { instruction: 'Ours.' });
    writeFiles(task.path, { 'notes.txt': 'in no revision yet' });
    const before = storedFiles(root);
    const { digest } = engine.workspace.tasks.get('job');
    expect((await importInto(api, archive)).skipped[0].reason).toContain('A different task');
    expect(storedFiles(root)).toEqual(before);

    const name = `desk-${sender.task.state.digest.slice(0, 8)}`;
    expect((await importInto(api, archive, { replace: true })).states).toEqual([name]);
    expect(await api.task.show({ id: 'job' })).toMatchObject({
      digest: sender.task.digest,
      state: { name },
      problems: [],
    });
    expect(storedFiles(root)['states/desk/state.yaml']).toBe(before['states/desk/state.yaml']);

    const kept = readRevisions(task.path).find((revision) => revision.digest === digest);
    const by = { kind: 'person', name: 'Ann' };
    expect((await engine.workspace.tasks.restore('job', kept.id, 'everything', { by })).digest).toBe(digest);
    expect((await importInto(api, archive, { replace: true })).states).toEqual([]);
  });

  test.skipIf(lacks('python'))('learns that a trial which is here has become the solution', async () => {
    const solution = [write('done.txt', 'yes\n')];
    const sender = await startWithTask({ 'a.txt': 'a' }, { solution, verifier: VERIFIER });
    await solveBlind(sender, 'Rita');
    const { api, engine } = await startEngine();
    const tries = () => independentTries(engine.workspace, engine.workspace.tasks.get('job'));
    const first = await bundleOf(sender.api, ['job']);
    await importInto(api, first);
    const [{ id: trial }] = tries();

    await finish(sender.api.trial.keep({ task: 'job', trial, as: 'solution' }));
    await importInto(api, await bundleOf(sender.api, ['job']), { replace: true });
    expect(tries()).toEqual([]);
    await importInto(api, first, { replace: true });
    expect(tries()).toEqual([]);
  });

  test('skips a task that would hold one of ours', async () => {
    const sender = await startWithTask({ 'a.txt': 'a' });
    const { api, root } = await startEngine();
    writeFiles(root, { 'tasks/job/inner/description.md': 'Ours.' });
    const outcome = await importInto(api, await bundleOf(sender.api, ['job']), { replace: true });
    expect(outcome).toMatchObject({
      imported: [],
      states: [],
      skipped: [{ reason: expect.stringContaining('job/inner') }],
    });
  });
});
