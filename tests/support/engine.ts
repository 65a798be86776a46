import { onTestFinished } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { Engine } from '#engine/engine.ts';
import { finish } from '#shared/job.ts';
import { folderWith } from './folders.ts';

export const EXPERT = { kind: 'person', name: 'The expert' };

/** An engine in this process, on a new workspace or on the one at `root`. */
export async function startEngine({ root = folderWith(), ...options } = {}) {
  const engine = new Engine(options);
  onTestFinished(() => engine.close());
  const api = apiFor(engine, EXPERT);
  await api.workspace.create({ path: root });
  const capture = (from, name = 'desk', more = {}) =>
    finish(api.state.capture({ name, env: 'filesystem', from, ...more }));
  return { engine, api, root, capture };
}

/** An engine with the state `desk`, made of `files`, and the task `job` on it. */
export async function startWithTask(
  files,
  { instruction = 'Do the job.', solution, verifier, ...options } = {},
) {
  const started = await startEngine(options);
  await started.capture(folderWith(files));
  const task = await started.api.task.create({
    id: 'job',
    state: { name: 'desk' },
    files: [
      { name: 'description.md', text: instruction },
      ...(verifier === undefined ? [] : [{ name: 'verify.py', text: verifier }]),
    ],
    solution: solution && { steps: solution },
  });
  return { ...started, task };
}

export const write = (path, content) => ({
  tool: 'write_file',
  arguments: { path: `{{root}}/${path}`, content },
});
export const mkdir = (path) => ({ tool: 'create_directory', arguments: { path: `{{root}}/${path}` } });
export const move = (from, to) => ({
  tool: 'move_file',
  arguments: { source: `{{root}}/${from}`, destination: `{{root}}/${to}` },
});
