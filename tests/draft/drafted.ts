import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { finish } from '#shared/job.ts';
import { startWithTask } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { programPath } from '../support/programs.ts';

/** Drafts a verifier for a solution on a state made of `state`. */
export async function drafted(state, solution, options = {}) {
  const { api } = await startWithTask(state, { solution, ...options });
  const draft = async () => (await finish(api.verifier.draft({ task: 'job' }))).files;
  const files = await draft();

  /** Replays each list of steps through the real server, and runs the draft through the real runner. */
  const run = async (...attempts) =>
    (await finish(api.verifier.run({ task: 'job', attempts, asIf: { files } }))).results;

  /** Runs it as a harness does, on a folder, which can hold what no tool makes. */
  const runOn = (root, env = {}) => {
    const script = join(folderWith(files), 'verify.py');
    const options = { cwd: folderWith(), env: { FILESYSTEM_TEST_DIR: root, PATH: process.env.PATH, ...env } };
    return spawnSync(programPath('python'), [script], { ...options, encoding: 'utf8' });
  };

  const save = (texts) =>
    api.task.update({ id: 'job', files: Object.entries(texts).map(([name, text]) => ({ name, text })) });

  return { api, files, source: files['verify.py'], draft, save, run, runOn };
}

export const verdicts = (results) => results.map(({ verdict }) => verdict);
export const failures = ({ checks }) =>
  checks.filter(({ status }) => status === 'fail').map(({ name, message }) => `${name}: ${message}`);
