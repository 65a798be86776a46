import { Subject } from '#engine/validation/subject.ts';
import { leewayOf } from '#engine/verifiers/rules/leeway.ts';
import { withWrites } from '#engine/workspace/task-change.ts';
import { finish } from '#shared/job.ts';
import { EXPERT, startWithTask, write } from '../support/engine.ts';

/** A task whose solution writes `text` to `path`, to try other texts against. */
export async function meant(instruction, path, text, state = {}) {
  const solution = [write(path, text)];
  const { api, engine } = await startWithTask(
    { 'readme.txt': 'Hello\n', ...state },
    { instruction, solution },
  );
  const draft = async () => (await finish(api.verifier.draft({ task: 'job' }))).files;

  /** The texts that the draft passes. The leeway must agree on each, and so must the draft on each probe. */
  const passing = async (texts) => {
    const { workspace } = engine;
    const job = { signal: new AbortController().signal, report: () => {} };
    const task = workspace.tasks.get('job');
    const drafted = Object.entries(await draft()).map(([name, content]) => ({ path: name, content }));
    const context = {
      workspace,
      actor: EXPERT,
      job,
      python: engine.interpreter.toRun(task.files, EXPERT),
      plain: false,
    };
    await using subject = new Subject({ ...task, files: withWrites(task.files, drafted) }, context);
    const shown = await subject.demonstration();
    const leeway = leewayOf(shown);
    const probes = leeway.probes();
    const all = [...texts, text, ...probes.map((probe) => probe.text)];
    const [part] = Object.keys(shown.initial.parts);
    const endWith = (each) => shown.vary({ diff: { [part]: [{ type: 'file-edited', path, text: each }] } });
    const results = await Promise.all(all.map((each) => subject.judge(() => endWith(each))));
    const labels = [...texts.map(() => undefined), 'valid', ...probes.map(({ label }) => label)];
    const disputed = all.flatMap((each, at) => {
      const [said, { verdict }] = [leeway.classify(path, each), results[at]];
      const agreed =
        verdict === 'pass'
          ? said !== 'wrong' && labels[at] !== 'wrong'
          : verdict === 'fail' && said !== 'free' && labels[at] !== 'valid';
      return agreed ? [] : [{ text: each, said, label: labels[at], result: results[at] }];
    });
    return {
      passed: texts.filter((_, at) => results[at].verdict === 'pass'),
      disputed,
      causes: [...new Set(probes.map(({ cause }) => cause))],
    };
  };

  const outputs = () => finish(api.rule.outputs({ task: 'job' }));
  const set = (words, must, more = {}) => {
    const selection = { start: text.indexOf(words), end: text.indexOf(words) + words.length };
    return finish(api.rule.set({ task: 'job', place: path, selection, must, ...more }));
  };
  return { api, draft, passing, outputs, set };
}
