import { finish } from '#shared/job.ts';
import { startWithTask } from '../support/engine.ts';
import { call, startScriptedModel } from '../support/scripted-model.ts';

export const INSTRUCTION = 'Write the total of the amounts to total.txt.';

export const verifierFor = (total) => `import os, sys
from pathlib import Path
# A secret of the verifier.
total = Path(os.environ["FILESYSTEM_TEST_DIR"]) / "total.txt"
found = total.read_text() if total.exists() else None
good = found == ${total}
print("PASS total" if good else f"FAIL total: expected another total, found {found}")
sys.exit(0 if good else 1)
`;

/** The sandbox's folder, as a solver learns it: from the result of its first call. */
export const rootIn = (request) =>
  request.messages
    .find(({ role }) => role === 'tool')
    .content.split('\n')
    .at(-1);

export const look = call('list_allowed_directories');
export const writes = (content) => (request) =>
  call('write_file', {
    path: `${rootIn(request)}/total.txt`,
    content: content.replace('ROOT', rootIn(request)),
  });
/** The turns of one whole trial. */
export const solves = (total, answer = 'Done.') => [look, writes(total), answer];

/** A task whose total is 7, and a model that takes its turns one trial after another. */
export async function startTrials(turns, { model: options, ...task } = {}) {
  const model = await startScriptedModel(turns, options);
  const started = await startWithTask(
    { 'amounts.txt': '3\n4\n' },
    { instruction: INSTRUCTION, verifier: verifierFor('"7"'), ...task },
  );
  const { api } = started;
  await api.settings.save({ ...model.settings, prices: { scripted: { input: 2, output: 10 } } });
  return {
    ...started,
    model,
    run: (more = {}, signal = undefined) =>
      finish(api.trial.run({ tasks: ['job'], models: ['scripted'], k: 1, parallel: 1, ...more }, { signal })),
    overview: () => api.trial.overview({ task: 'job' }),
    edit: (name, text, reason = undefined) => api.task.update({ id: 'job', files: [{ name, text }], reason }),
  };
}
