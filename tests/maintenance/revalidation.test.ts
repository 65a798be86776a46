import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fingerprintsOf } from '#engine/sandboxes/fingerprint.ts';
import { finish } from '#shared/job.ts';
import { pinned } from '../release/shapes.ts';
import { cliHere } from '../support/cli-here.ts';
import { startEngine, startWithTask, write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';

test.skipIf(lacks('python'))(
  'only a local result is reused, and drift names the tasks that it affects',
  async () => {
    const { api, root, task } = await startWithTask(
      { 'a.txt': 'a' },
      { instruction: 'Create the empty file `b.txt`.', solution: [write('b.txt', '')] },
    );
    const { files } = await finish(api.verifier.draft({ task: 'job' }));
    await api.task.update({
      id: 'job',
      files: Object.entries(files).map(([name, text]) => ({ name, text })),
    });
    const validate = async () => (await finish(api.validation.run({ tasks: ['job'], reuse: true }))).tasks[0];
    const path = join(task.path, 'report.json');
    const read = () => readFileSync(path, 'utf8');

    expect(await validate()).toMatchObject({ valid: true, reused: false });
    const first = read();
    writeFileSync(path, JSON.stringify({ ...JSON.parse(first), imported: true }));
    expect(await validate()).toMatchObject({ valid: true, reused: true, verdicts: 0 });
    expect(read()).toBe(first);

    // The timeout is not in the digest. The same findings leave the report as it is.
    appendFileSync(join(task.path, 'task.yaml'), 'verifierTimeoutSeconds: 31\n');
    expect(await validate()).toMatchObject({ valid: true, reused: false });
    expect(read()).toBe(first);

    const driftWith = (change) => {
      const report = JSON.parse(first);
      change(report.servers[0]);
      writeFileSync(path, JSON.stringify(report));
      return cliHere(root)('drift');
    };
    const drifted = await driftWith(({ tools }) => {
      tools.write_file = tools.write_file.replace(/ .*/, ' 00000000');
      tools.shred = tools.move_file;
    });
    const drift = pinned('drift', drifted).json;
    expect(drift.tasks).toEqual([
      { id: 'job', reasons: ['The tool write_file has another schema. It is called by the solution.'] },
    ]);
    expect(drift.changes.slice(1)).toMatchObject([{ message: 'The tool shred is gone.', tasks: [] }]);
    expect(
      (await driftWith((server) => Object.assign(server, { version: '0.6', tools: undefined }))).json,
    ).toMatchObject({
      tasks: [{ reasons: [expect.stringContaining('was 0.6')] }],
      withoutFingerprints: ['job'],
    });

    // A checkout that lacks the state's content is not valid, whatever was found before.
    rmSync(join(root, 'objects'), { recursive: true });
    await expect(validate()).rejects.toMatchObject({ code: 'broken' });
  },
);

test("a tool's fingerprint does not depend on the sandbox's place, or on the order of keys", () => {
  const print = (root, inputSchema) =>
    fingerprintsOf([{ name: 'read', description: `Reads in ${root}.`, inputSchema }], { root }).read;
  expect(print('/one', { a: 1, b: 2 })).toBe(print('/two', { b: 2, a: 1 }));
  expect(print('/one', { a: 1 })).not.toBe(print('/one', { a: 2 }));
});

test('the workflow goes to the top of the repository, and replaces nothing', async () => {
  const repository = folderWith({ '.git/HEAD': '' });
  const { api } = await startEngine({ root: join(repository, 'bench: "one"/tasks #1') });
  const { path, added } = await api.workspace.addWorkflow({ shards: 3 });
  expect([added, path]).toEqual([
    true,
    expect.stringMatching(/\.github\/workflows\/taskwright-bench-one-tasks-1-\w+\.yml$/),
  ]);
  expect(path.startsWith(join(repository, '.github'))).toBe(true);
  expect(parse(readFileSync(path, 'utf8')).jobs.validate).toMatchObject({
    strategy: { matrix: { shard: [1, 2, 3] } },
    defaults: { run: { 'working-directory': 'bench: "one"/tasks #1' } },
  });
  writeFileSync(path, 'mine');
  expect(await api.workspace.addWorkflow({})).toEqual({ path, added: false });
  expect(readFileSync(path, 'utf8')).toBe('mine');
});
