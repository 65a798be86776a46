import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { finish } from '#shared/job.ts';
import { cliFor } from '../support/cli.ts';
import { EXPERT, startEngine, startWithTask, write } from '../support/engine.ts';
import { fileWith, folderWith, storedFiles } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';

const INSTRUCTION = '# Totals\n\nWrite the total of the amounts to total.txt.\n';
/** No mutant finds its hole: it also accepts the word. */
const VERIFIER = `import os, sys
from pathlib import Path
root = Path(os.environ["FILESYSTEM_TEST_DIR"])
found = {path.name: path.is_file() and path.read_text() for path in root.iterdir()}
good = found.pop("total.txt", None) in ("7", "7\\n", "many") and found == {"amounts.txt": "3\\n4\\n"}
print("PASS total" if good else "FAIL total: expected another total")
sys.exit(0 if good else 1)
`;

const validated = mkdtempSync(join(tmpdir(), 'taskwright-review-'));
afterAll(() => rmSync(validated, { recursive: true, force: true }));
let made = false;

/** A copy of one workspace, whose task is valid. */
async function startValid() {
  if (!made) {
    const task = { instruction: INSTRUCTION, verifier: VERIFIER, solution: [write('total.txt', '7')] };
    const { api, engine, root } = await startWithTask({ 'amounts.txt': '3\n4\n' }, task);
    await finish(api.validation.run({ tasks: ['job'] }));
    await engine.close();
    cpSync(root, validated, { recursive: true });
    made = true;
  }
  const root = folderWith();
  cpSync(validated, root, { recursive: true });
  return await reviewIn(root);
}

async function reviewIn(root) {
  const started = await startEngine({ root });
  const { api } = started;
  const inSandbox = async (reviewer, steps) => {
    const { id: sandbox } = await api.review.sandbox({ task: 'job' });
    await finish(api.sandbox.replay({ sandbox, steps }));
    return { task: 'job', reviewer, sandbox };
  };
  return {
    ...started,
    inSandbox,
    decide: (reviewer, decision, more = {}) =>
      api.review.submit({ task: 'job', reviewer, decision, ...more }),
    dossier: (reviewer = 'Ada') => api.review.dossier({ task: 'job', reviewer }),
    status: async () => (await api.task.show({ id: 'job' })).status,
    edit: (name, text) => api.task.update({ id: 'job', files: [{ name, text }] }),
  };
}

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
    cwd,
    stdio: 'pipe',
  });

describe.skipIf(lacks('python', 'git'))('a review', () => {
  it('approves a digest, so an edit makes it stale and undoing the edit brings it back', async () => {
    const { decide, dossier, edit, status } = await startValid();
    const { digest } = await decide('Ada', 'approve');
    expect(await status()).toBe('approved');

    await edit('description.md', `${INSTRUCTION}Use digits.\n`);
    expect(await status()).toBe('draft');
    const { standing, since } = await dossier();
    expect(standing.approvedBy).toEqual([]);
    expect(since.changes).toContainEqual({
      summary: 'edited description.md',
      patch: expect.stringContaining('+Use digits.'),
    });
    await expect(decide('Bo', 'approve')).rejects.toMatchObject({
      code: 'refused',
      message: expect.stringContaining('not valid'),
    });
    await expect(decide('Bo', 'request-changes', { digest })).rejects.toMatchObject({ code: 'conflict' });

    await edit('description.md', INSTRUCTION);
    expect(await status()).toBe('approved');
  });

  it('is never given by an agent', async () => {
    const { engine } = await startValid();
    const agent = apiFor(engine, { kind: 'agent', name: 'A model' });
    await expect(
      agent.review.submit({ task: 'job', reviewer: 'Ada', decision: 'approve' }),
    ).rejects.toMatchObject({
      code: 'forbidden',
    });
    await expect(agent.review.setPolicy({})).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('follows the policy: more approvals, not the author, and a confirmed result', async () => {
    const { api, decide, dossier, edit, inSandbox, root, status } = await startValid();
    await decide(EXPERT.name, 'approve');
    expect(await status()).toBe('approved');
    const marker = join(root, 'taskwright.yaml');
    const plain = readFileSync(marker, 'utf8');
    for (const slip of ['review:\napprovals: 2\n', 'reviews:\n  approvals: 2\n']) {
      writeFileSync(marker, plain + slip);
      await expect(api.review.policy()).rejects.toThrow(/taskwright\.yaml.*goes under "review"/);
    }
    writeFileSync(marker, plain);
    await api.review.setPolicy({ approvals: 2, excludeAuthor: true, requireConfirmation: true });
    expect(readFileSync(marker, 'utf8')).toContain('# A Taskwright workspace');
    await expect(decide(' the EXPERT', 'approve')).rejects.toThrow(/its author/);
    await expect(decide('Ada', 'approve')).rejects.toThrow(/unconfirmed/);

    const solve = async (who, total) =>
      finish(api.review.solveBlind(await inSandbox(who, [write('total.txt', total)])));
    await expect(solve(EXPERT.name, '7')).rejects.toThrow(/wrote it/);
    expect((await solve('Bo', '8')).grade.verdict).toBe('fail');
    await expect(solve('Bo', '7')).rejects.toThrow(/only a first try/);
    expect(await dossier()).toMatchObject({ confirmations: [], failedAttempts: 1 });
    const { id } = await solve('Ada', '7');
    expect((await dossier()).confirmations).toEqual([{ how: 'blind', by: 'Ada', trial: id }]);
    expect((await api.trial.overview({ task: 'job' })).rounds).toEqual([]);

    await decide('Ada', 'approve');
    await decide('ada', 'approve');
    expect((await dossier()).standing.obstacles).toEqual(['It needs 1 more approval.']);
    await decide('Bo', 'approve');
    expect(await status()).toBe('approved');

    await edit('verify.py', `${VERIFIER}# Edited.\n`);
    expect(await dossier()).toMatchObject({ confirmations: [], ungradedAttempts: 2 });
    await finish(api.trial.regrade({ task: 'job' }));
    expect((await dossier()).confirmations).toHaveLength(1);
    await finish(api.trial.keep({ task: 'job', trial: id, as: 'solution' }));
    expect((await dossier()).confirmations, 'a solution cannot confirm itself').toEqual([]);
  });

  it('merges in git with another that was given at the same time, whose request for changes stands', async () => {
    const { root } = await startValid();
    git(root, 'init', '-b', 'main');
    git(root, 'add', '-A');
    git(root, 'commit', '-m', 'Add the task');
    const clone = folderWith();
    git(clone, 'clone', root, '.');
    const [ada, bo] = [await reviewIn(root), await reviewIn(clone)];
    await ada.decide('Ada', 'approve');
    await bo.decide('Bo', 'request-changes');
    for (const folder of [root, clone]) {
      git(folder, 'add', '-A');
      git(folder, 'commit', '-m', 'Review');
    }
    git(clone, 'pull', '--no-rebase', '--no-edit');

    expect((await bo.dossier()).standing).toMatchObject({ approvedBy: ['Ada'], changesRequestedBy: ['Bo'] });
    expect(await bo.status()).toBe('valid');
    const { reviews } = await bo.decide('Bo', 'approve');
    expect(await bo.status()).toBe('approved');

    appendFileSync(
      join(clone, `tasks/job/reviews/${reviews.at(-1).id}.yaml`),
      '<<<<<<< HEAD\n=======\n>>>>>>> b\n',
    );
    expect(await bo.status()).toBe('valid');
    expect((await bo.dossier()).standing.obstacles.join()).toMatch(/reviews\/.*conflict marks/);
  });

  it('keeps comments at their lines through edits, until their reviewer decides again', async () => {
    const { api, decide, edit } = await startValid();
    const comment = (line, file = 'description.md') => ({ comments: [{ file, line, text: 'In digits?' }] });
    await expect(decide('Ada', 'request-changes', comment(9))).rejects.toThrow(/no line 9 in description.md/);
    await expect(decide('Ada', 'request-changes', comment(1, '../x'))).rejects.toThrow(/no file/);
    await decide('Ada', 'request-changes', comment(3));
    const placed = async (text) => {
      await edit('description.md', text);
      return (await api.review.comments({ task: 'job' })).map(({ line, outdated }) => ({ line, outdated }));
    };

    expect(await placed(`One.\r\nTwo.\r\n${INSTRUCTION}`)).toEqual([{ line: 5, outdated: false }]);
    expect(await placed('One.\n# Totals\n\nWrite it in digits.\n')).toEqual([{ line: 4, outdated: true }]);
    expect(await placed('')).toEqual([{ line: 1, outdated: true }]);
    await decide('Ada', 'request-changes');
    expect(await api.review.comments({ task: 'job' })).toEqual([]);
  });

  it('shows what the solution changes as counts and samples, and what the verifier leaves free', async () => {
    const cards = Array.from({ length: 9 }, (_, at) => write(`card-${at}.txt`, `Card ${at}\n`));
    const solution = [...cards, write('amounts.txt', '3\n5\n')];
    const { api } = await startWithTask({ 'amounts.txt': '3\n4\n' }, { solution });
    const { files } = await finish(api.verifier.draft({ task: 'job' }));
    await api.task.update({
      id: 'job',
      files: Object.entries(files).map(([name, text]) => ({ name, text })),
    });
    const rule = { place: 'card-0.txt', selection: { start: 0, end: 6 }, must: { be: 'free' } };
    await finish(api.rule.set({ task: 'job', ...rule, reach: 'selection', alike: false }));

    const { groups, free } = await finish(api.review.effect({ task: 'job' }));
    expect(groups.map(({ kind, count, samples }) => [kind, count, samples.length]).sort()).toEqual([
      ['file added', 9, 6],
      ['file edited', 1, 1],
    ]);
    expect(free).toContainEqual({
      place: expect.stringContaining('card-0.txt'),
      leeway: 'Free',
      because: 'The author chose it.',
    });
  });

  it('travels back as a file, with its break and its blind try, which is graded anew', async () => {
    const [author, reviewer] = [await startValid(), await startValid()];
    const run = cliFor(reviewer.root);
    const calls = (total) => ['--calls', fileWith('calls.json', JSON.stringify([write('total.txt', total)]))];
    const ada = ['job', '--reviewer', 'Ada'];
    expect(await run('review', 'solve', ...ada, ...calls('7'))).toMatchObject({
      status: 0,
      json: { verdict: 'pass' },
    });
    const rejected = await reviewer.inSandbox('Ada', [write('total.txt', '8')]);
    await expect(finish(reviewer.api.review.attachBreak({ ...rejected, note: 'Eight' }))).rejects.toThrow(
      /not broken.*\ntotal: expected another total/,
    );
    expect((await run('review', 'break', ...ada, ...calls('many'), '--note', 'A word')).json.status).toBe(
      'draft',
    );
    expect(await run('review', 'approve', ...ada)).toMatchObject({
      status: 1,
      json: { error: { code: 'refused' } },
    });
    await run('review', 'request-changes', ...ada, '--comment', 'verify.py:5:It takes "many": why?');
    expect((await run('review', 'queue')).json).toMatchObject({ tasks: [], returned: ['job'] });
    const { path } = (await run('review', 'send', ...ada, '--out', folderWith())).json;

    const text = readFileSync(path, 'utf8');
    const untouched = storedFiles(author.root);
    for (const [altered, cause] of [
      [text.replace('format: 1', 'format: 2'), /has format 2/],
      [text.replace(/(?<=breaks:\s+)\S+/, 'verify.py:'), /only wrong examples/],
      [text.replace(/(?<=breaks:\s+)\S+/, 'examples/../../x.yaml:'), /only wrong examples/],
      [text.replace('task: job', 'task: other'), /no task "other"/],
      [text.replace('breaks:', '<<<<<<< HEAD\nbreaks:'), /conflict marks/],
      [text.slice(0, 200), /review\.yaml/],
      ['[]', /is not a review/],
    ]) {
      await expect(
        finish(author.api.exchange.import({ path: fileWith('review.yaml', altered) })),
      ).rejects.toThrow(cause);
    }
    expect(storedFiles(author.root)).toEqual(untouched);

    writeFileSync(path, `\ufeff${text.replaceAll('\n', '\r\n')}`);
    const arrive = (...more) => finish(author.api.exchange.import({ path: [path, ...more] }));
    await expect(arrive(`${path}.gone`)).rejects.toThrow('does not exist');
    expect(await arrive()).toMatchObject({
      imported: [{ id: 'job', kind: 'review' }],
      notes: ['Ada asked for changes to "job", with 1 comment, 1 wrong example and a blind try.'],
    });
    expect(await arrive(fileWith('copy.yaml', text))).toMatchObject({
      imported: [],
      skipped: [{ id: 'job' }, { id: 'job' }],
    });
    await expect(arrive(fileWith('cut.yaml', text.slice(0, 60)))).rejects.toThrow(
      /cut.yaml. From the paths before it: Imported nothing, and skipped 1/,
    );
    expect(await author.dossier()).toMatchObject({ confirmations: [], ungradedAttempts: 1 });
    expect((await cliFor(author.root)('review', 'show', 'job')).json).toMatchObject({
      status: 'draft',
      standing: { changesRequestedBy: ['Ada'] },
      confirmations: [{ how: 'blind', by: 'Ada' }],
      comments: [{ file: 'verify.py', line: 5, text: 'It takes "many": why?' }],
    });
    expect((await author.api.task.show({ id: 'job' })).examples).toMatchObject([
      { label: 'wrong', by: 'Ada' },
    ]);

    // Several travel in one file, which is taken whole or not at all, less the tasks of other authors.
    const to = join(folderWith(), 'all.yaml');
    await expect(reviewer.api.review.send({ reviewer: 'Bo', to })).rejects.toThrow('has reviewed no task');
    for (const task of ['job', 'second', 'third']) {
      if (task !== 'job') await reviewer.api.task.create({ id: task });
      await reviewer.api.review.submit({ task, reviewer: 'Bo', decision: 'request-changes', note: 'More' });
    }
    expect((await run('review', 'send', '--reviewer', 'bo', '--out', to)).json).toEqual({
      path: to,
      tasks: ['job', 'second', 'third'],
    });
    await author.api.task.create({ id: 'second' });
    const doubled = fileWith('all.yaml', readFileSync(to, 'utf8').replace('task: third', 'task: job'));
    await expect(finish(author.api.exchange.import({ path: doubled }))).rejects.toThrow(
      'two reviews of "job"',
    );
    expect(await finish(author.api.exchange.import({ path: to }))).toMatchObject({
      imported: [{ id: 'job' }, { id: 'second' }],
      skipped: [{ id: 'third', reason: 'This workspace has no such task.' }],
    });
    expect((await author.dossier()).standing.changesRequestedBy).toEqual(['Ada', 'Bo']);
  });
});
