import { expect } from 'vitest';
import { finish } from '#shared/job.ts';
import { SAMPLES } from '../environments/samples.ts';
import { LEDGER, metaFor, taskAt } from '../mcpmark/support.ts';
import { bundleOf } from '../support/bundles.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { GUESTBOOK } from '../support/guestbook.ts';
import { SHOP } from '../support/postgres.ts';

const sampled = (env, steps = SAMPLES[env].steps) => ({ env, source: SAMPLES[env].source, steps });

/** Each is a state, and a task of the same name that these steps solve. */
export const TASKS = {
  files: sampled('filesystem', [
    { tool: 'list_allowed_directories', arguments: {} },
    SAMPLES.filesystem.steps[2],
  ]),
  postgres: sampled('postgres', SAMPLES.postgres.steps.slice(1)),
  github: sampled('github', SAMPLES.github.steps.slice(2)),
  notion: sampled('notion', SAMPLES.notion.steps.slice(2)),
  app: sampled('mcp', SAMPLES.mcp.steps.slice(1)),
  website: sampled('playwright', [...SAMPLES.playwright.steps, { answer: 'Orders' }]),
  container: {
    env: 'playwright',
    source: () => `docker:${GUESTBOOK}`,
    steps: [
      SAMPLES.playwright.open,
      { tool: 'browser_type', arguments: { ref: 'the textbox "Message"', text: 'Table 12', submit: true } },
    ],
  },
};

const manyFiles = (n) =>
  folderWith(
    Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`${at % 6}/${at}.txt`, `${n} ${at}\n`])),
  );

const capturing = (env, source, calls) => async (rig, n) => {
  const input = { name: `captured-${env}`, env, from: source(n), calls };
  return async (api, report) => {
    const { name, version, digest } = await finish(api.state.capture(input), report);
    rig.promise(`${name}@${version}`, async (later) => {
      expect((await later.state.show({ name, version })).digest).toBe(digest);
    });
  };
};

async function editing(rig, n) {
  const names = ['description.md', 'verify.py'];
  const textsIn = async (api) => {
    const { files } = await api.task.show({ id: 'edited' });
    return names.map((name) => files[name].text);
  };
  return async (api) => {
    const files = names.map((name) => ({ name, text: String(n) }));
    await api.task.update({ id: 'edited', files, reason: `Edit ${n}` });
    rig.promise('the last edit', async (later) => {
      const [instruction, verifier] = await textsIn(later);
      expect([verifier, Number(instruction) >= n]).toEqual([instruction, true]);
    });
    rig.promise(`revision ${n}`, async (later) => {
      expect((await later.task.revisions({ id: 'edited' })).map(({ reason }) => reason)).toContain(
        `Edit ${n}`,
      );
    });
  };
}

/** A task is there whole or not at all, and the same import again brings what is missing. */
const importing = (make) => async (rig, n) => {
  const { path, ids } = await make(rig, n);
  const expectWhole = async (api, id) => {
    const { problems, files, state } = await api.task.show({ id });
    expect([problems, Object.keys(files)]).toEqual([
      [],
      expect.arrayContaining(['description.md', 'verify.py']),
    ]);
    expect((await api.state.show(state)).digest).toBe(state.digest);
  };
  return async (api, report) => {
    rig.promise(`import ${n}`, async (later) => {
      for (const { id } of (await later.task.list()).tasks)
        if (ids.includes(id)) await expectWhole(later, id);
      rig.forget(`import ${n}`);
    });
    const { skipped } = await finish(api.exchange.import({ path }), report);
    const lost = skipped.find(({ reason }) => !/already/.test(reason));
    if (lost) throw new Error(lost.reason);
    for (const id of ids) rig.promise(id, (later) => expectWhole(later, id));
  };
};

async function bundle({ colleague: { api, capture } }, n) {
  const id = `brought-${n}`;
  await capture(folderWith({ 'a.txt': `a${n}`, 'b/c.txt': `c${n}` }), id);
  const files = ['description.md', 'verify.py'].map((name) => ({ name, text: `# ${n}\n` }));
  await api.task.create({ id, state: { name: id }, files });
  return { path: await bundleOf(api, [id]), ids: [id] };
}

function checkout(_, n) {
  const ids = ['a', 'b'].map((name) => `filesystem/standard/ledger/${name}${n}`);
  const tasks = ids.map((id) => taskAt(id, { 'meta.json': metaFor('ledger', id.split('/').at(-1)) }));
  return { path: folderWith(Object.assign({ ...LEDGER }, ...tasks)), ids };
}

const findingsOf = ({ valid, gates, mutants: { total, rejected, crashed, unscored } }) => ({
  ...{ valid, total, rejected, crashed, unscored },
  gates: gates.map(({ name, status }) => `${name} ${status}`),
});

/** Every report must say what the first, undisturbed one said. */
const validating = (task) => async (rig) => async (api, report) => {
  const found = findingsOf((await finish(api.validation.run({ tasks: [task] }), report)).tasks[0]);
  rig.findings[task] ??= found;
  rig.promise(`the report of ${task}`, async (later) => {
    const stored = (await later.task.show({ id: task })).report;
    expect(findingsOf(stored), stored.gates.map(({ message }) => message).join('\n')).toEqual(
      rig.findings[task],
    );
  });
  expect(found).toEqual(rig.findings[task]);
};

/** The model follows the solution, so any verdict but a pass is wrong. A trial may have none, and say why. */
const trying =
  (task) =>
  async (rig) =>
  async (api, report, steps = TASKS[task].steps) => {
    rig.model.steps = steps;
    rig.promise(`the verdicts of ${task}`, async (later) => {
      const { trials, problems } = await later.trial.overview({ task });
      const wrong = trials.filter(({ grade }) => grade && grade.verdict !== 'pass');
      for (const { id } of wrong) await later.trial.remove({ task, trial: id });
      expect([...problems, ...wrong.map(({ grade }) => grade)]).toEqual([]);
    });
    const batch = { tasks: [task], models: ['scripted'], k: 2, parallel: 2, resume: true };
    const { trials } = (await finish(api.trial.run(batch), report)).tasks[0];
    for (const { id, grade } of trials.filter((each) => each.grade?.verdict === 'pass')) {
      rig.promise(`trial ${id}`, async (later) => {
        expect((await later.trial.overview({ task })).trials.find((each) => each.id === id)?.grade).toEqual(
          grade,
        );
        expect((await later.trial.show({ task, trial: id })).trial.id).toBe(id);
      });
    }
    const ungraded = trials.find(({ grade }) => !grade);
    if (ungraded) throw new Error(ungraded.error);
  };

const forEachTask = (verb, job) => Object.keys(TASKS).map((task) => [`${verb} ${task}`, job(task)]);

/**
 * `job(rig, n)` makes new input, and gives the work on it. Once the engine has acknowledged a write, the work tells
 * the rig what must hold from then on.
 */
export const JOBS = {
  'capture files': capturing('filesystem', manyFiles),
  'capture calls': capturing('filesystem', (n) => folderWith({ 'a.txt': `${n}` }), TASKS.files.steps),
  'capture postgres': capturing('postgres', (n) =>
    fileWith('shop.sql', `${SHOP} CREATE TABLE t AS SELECT ${n};`),
  ),
  'capture github': capturing('github', TASKS.github.source),
  edit: editing,
  'import bundle': importing(bundle),
  'import mcpmark': importing(checkout),
  ...Object.fromEntries([...forEachTask('validate', validating), ...forEachTask('trial', trying)]),
};
