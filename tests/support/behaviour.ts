import { onTestFinished } from 'vitest';
import { postgres } from '#engine/environments/postgres/postgres.ts';
import { databaseOf } from '#engine/environments/shapes/tables/database.ts';
import { behaviourChecks } from '#engine/environments/shapes/tables/draft/behaviour/checks.ts';
import { quietJob } from '#engine/support/job.ts';
import { Demonstration } from '#engine/verifiers/demonstration.ts';
import { Expectations } from '#engine/verifiers/draft/expectations.ts';
import { Library } from '#engine/verifiers/draft/library.ts';
import { claimName, indent } from '#engine/verifiers/draft/python.ts';
import { Verifier } from '#engine/verifiers/verifier.ts';
import { EXPERT } from './engine.ts';
import { sql } from './postgres.ts';

export function createTask(api, { id = 'job', instruction, solution, behaviours }) {
  const files = {
    'description.md': instruction,
    'solution.yaml': JSON.stringify([sql(solution)]),
    ...(behaviours && { 'behaviours.yaml': behaviours }),
  };
  return api.task.create({
    id,
    state: { name: 'shop' },
    files: Object.entries(files).map(([name, text]) => ({ name, text })),
  });
}

/** A verifier of the behaviour checks alone, so that no other check of a draft can stand in for one of them. */
export async function draftBehaviours({ api, engine }, given) {
  const { id } = await createTask(api, given);
  const { workspace } = engine;
  const task = workspace.tasks.get(id);
  const shown = await Demonstration.replay(task, { workspace, actor: EXPERT, job: quietJob() });
  onTestFinished(() => shown[Symbol.asyncDispose]());
  const { sandbox, initial, solved } = shown;
  const expectations = new Expectations(sandbox.instance.variables);
  const [before, after] = [initial, solved.snapshot].map(databaseOf);
  const checks = await behaviourChecks(before, after, expectations, { shown, files: task.files });
  const names = new Set();
  const source = new Library(postgres).script(
    checks.map(({ name, body }) => `def check_${claimName(name, names)}():\n${body.map(indent).join('\n')}`),
  );
  const side = expectations.serialise();
  const files = new Map([
    ['verify.py', Buffer.from(source)],
    ['expected.json', Buffer.from(side)],
  ]);
  const python = await engine.interpreter.toRun(files, EXPERT);
  const verifier = new Verifier(
    { id, files },
    { python, scratch: workspace.scratch, signal: quietJob().signal },
  );
  const warm = await verifier.warm(sandbox);
  onTestFinished(() => warm[Symbol.asyncDispose]());
  /** The lines that fail on what the sandbox holds. */
  const again = async () => {
    const { verdict, stdout, stderr } = await warm.judge(30);
    if (verdict === 'error') throw new Error(stderr);
    return stdout.split('\n').filter((line) => line.startsWith('FAIL'));
  };
  const failures = async (statements) => {
    await sandbox.load({ snapshot: initial, statements: [statements], transcript: { calls: [] } });
    return again();
  };
  return { shown, verifier, names: [...names], side, warnings: expectations.warnings, failures, again };
}
