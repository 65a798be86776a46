import { quietJob } from '#engine/support/job.ts';
import { noLeaks } from '#engine/validation/gates/no-leaks.ts';
import { requirementsCovered } from '#engine/validation/gates/requirements-covered.ts';
import { Subject } from '#engine/validation/subject.ts';
import { finish } from '#shared/job.ts';
import { EXPERT, startWithTask } from '../support/engine.ts';

/** Runs the two gates that read a task's wording, without the cost of the other seven. */
export async function readGates(engine, id) {
  const { workspace, interpreter } = engine;
  const task = workspace.tasks.get(id);
  const python = interpreter.toRun(task.files, EXPERT);
  await using subject = new Subject(task, { workspace, python, plain: true, actor: EXPERT, job: quietJob() });
  const [covered, leaks] = [await requirementsCovered.run(subject), await noLeaks.run(subject)];
  const faults = [...covered.faults, ...leaks.faults];
  return { covered, leaks, faults, found: faults.map(({ cause, place }) => `${cause} ${place}`) };
}

/** Without a verifier, one is drafted. */
export async function planted(state, instruction, solution, verifier?) {
  const started = await startWithTask(state, { instruction, solution, verifier });
  const { api, engine } = started;
  if (verifier === undefined) {
    const { files } = await finish(api.verifier.draft({ task: 'job' }));
    await api.task.update({
      id: 'job',
      files: Object.entries(files).map(([name, text]) => ({ name, text })),
    });
  }
  return { ...started, ...(await readGates(engine, 'job')) };
}

export const SHOP = {
  'orders.csv': 'id,customer,amount\n1,Ann Lee,120.50\n2,Bob Roy,80.00\n3,Ann Lee,1004.00\n4,Cy Dunn,15.25\n',
  'inbox/a.log': 'boot ok\ndisk full\n',
  'inbox/b.log': 'boot ok\n',
  'inbox/menu.txt': 'soup\n',
  'settings.ini': '[server]\nport = 8080\nhost = localhost\n',
  'team.md': '# Team\n\nAnn Lee <ann@shop.example> leads.\nBob Roy <bob@shop.example> packs.\n',
};
