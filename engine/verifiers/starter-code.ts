import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isCallStep } from '#shared/calls.ts';
import { PLAN_PYTHON } from '#shared/plan.ts';
import { EXAMPLES_FOLDER, SOLUTION_FILE } from '#shared/task.ts';
import { loadSnapshot } from '../environments/load-snapshot.ts';
import { findEnvironment } from '../environments/registry.ts';
import { sha256 } from '../support/hash.ts';
import { packagePath } from '../support/package.ts';
import { parseCalls } from '../workspace/call-files.ts';
import { parseExample } from '../workspace/examples.ts';
import { STATES, TASKS } from '../workspace/layout.ts';
import { ObjectStore } from '../workspace/objects.ts';
import { readStateFile } from '../workspace/state-file.ts';

const STARTER = 'task-library';

let hashes: string[] | undefined;

/** The hashes of what the starter library's states would run: their servers and handlers. */
export function starterStateCode(): string[] {
  const objects = new ObjectStore(packagePath(STARTER, 'objects'));
  hashes ??= readdirSync(packagePath(STARTER, STATES), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => {
      const { env, versions } = readStateFile(packagePath(STARTER), `${STATES}/${name}`);
      const { codeOf } = findEnvironment(env) ?? {};
      if (!codeOf) return [];
      return versions.flatMap(({ parts }) =>
        Array.from(codeOf(loadSnapshot(env, parts, objects)).values(), (code) => sha256(code)),
      );
    });
  return hashes;
}

let planHashes: string[] | undefined;

/** The hashes of the Python steps in its plans and their examples. */
export function starterPlanCode(): string[] {
  const tasks = packagePath(STARTER, TASKS);
  planHashes ??= readdirSync(tasks, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith(SOLUTION_FILE) || basename(dirname(path)) === EXAMPLES_FOLDER)
    .flatMap((path) => {
      const text = readFileSync(join(tasks, path), 'utf8');
      if (!text.includes(PLAN_PYTHON)) return [];
      return path.endsWith(SOLUTION_FILE) ? parseCalls(text, path) : (parseExample(text, path).calls ?? []);
    })
    .flatMap((step) =>
      isCallStep(step) && step.tool === PLAN_PYTHON ? [sha256(String(step.arguments.code))] : [],
    );
  return planHashes;
}
