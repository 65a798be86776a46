import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { isCallStep, Step } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { VERIFIER_FILE } from '#shared/task.ts';
import type { Environment } from '../../environments/environment.ts';
import { ENVIRONMENTS, environmentOf } from '../../environments/registry.ts';
import { toReferences } from '../../sandboxes/references.ts';
import { replaceFolder } from '../../support/replace-folder.ts';
import { shellWord } from '../../support/shell-word.ts';
import { ifPresent } from '../../support/system-errors.ts';
import { readsAnswer } from '../../trials/question.ts';
import { readTaskFolder, stateOf, type TaskFolder } from '../../workspace/task-folder.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Format, Written } from '../format.ts';
import { readConfig } from './config.ts';
import { ENVIRONMENT, SOLUTION, taskPath, VERIFIER_FOLDER } from './layout.ts';
import { occupantOf, seal } from './seal.ts';
import { writeTrials } from './trials.ts';
import { writeTask } from './write-task.ts';

type Exportable = Environment & Required<Pick<Environment, 'exportToHarbor'>>;
const isExportable = (environment: Environment): environment is Exportable => 'exportToHarbor' in environment;

const Solution = z.object({ steps: z.array(Step) });

export const harbor: Format = {
  name: 'harbor',
  label: 'Harbor',
  about: 'Tasks that run in containers, each with its state, MCP server, oracle and tests.',
  trials: 'ATIF trajectories',

  async write(tasks, out, { workspace, job, note }) {
    const planned = plan(tasks, out, workspace);
    const written: Written[] = [];
    for (const { task, environment, path } of planned) {
      job.report({ message: `Exporting ${task.id}`, done: written.length, total: planned.length });
      await replaceFolder(path, async (folder) => {
        const snapshot = workspace.states.snapshot(stateOf(task));
        mkdirSync(join(folder, ENVIRONMENT));
        const image = await environment.exportToHarbor(snapshot, join(folder, ENVIRONMENT), job);
        writeTask(folder, task, environment.kind, image);
        seal(task.id, folder);
      });
      if (!task.solution) note(`"${task.id}" has no solution, so Harbor's oracle cannot run it.`);
      if (readsAnswer(task))
        note(
          `"${task.id}" is graded on the solver's reply, so it needs an agent that leaves an ATIF trajectory.`,
        );
      written.push({ id: task.id, path, command: `harbor run --path ${shellWord(path)} --agent oracle` });
    }
    return written;
  },

  writeTrials,

  reader:
    (_, objects, { workspace, interpreter, actor, job }) =>
    async ({ id, path }) => {
      const { env, state_file, variables } = readConfig(path);
      const { snapshot } = await environmentOf(env).capture(join(path, ENVIRONMENT, state_file), {
        objects,
        workspace: workspace.root,
        python: () => interpreter.toRun(new Map(), actor),
        scratch: workspace.scratch,
        job,
      });
      const solution = ifPresent(() => readFileSync(join(path, SOLUTION), 'utf8'));
      return {
        initial: snapshot,
        files: readTaskFolder(id, join(path, VERIFIER_FOLDER)).files,
        solution: solution ? toReferences(Solution.parse(JSON.parse(solution)).steps, variables) : [],
      };
    },
};

/** Refuses them all, with every reason, unless each can be written. */
function plan(
  tasks: readonly TaskFolder[],
  out: string,
  workspace: Workspace,
): { task: TaskFolder; environment: Exportable; path: string }[] {
  const exportable = ENVIRONMENTS.filter(isExportable);
  const owners = new Map<string, string>();
  const reasons: string[] = [];
  const planned = tasks.flatMap((task) => {
    const refuse = (reason: string): [] => {
      reasons.push(`"${task.id}" ${reason}`);
      return [];
    };
    const env = task.state ? workspace.states.get(task.state).env : task.env;
    const environment = exportable.find(({ kind }) => kind === env);
    const kinds = exportable.map(({ kind }) => kind).join(' and ');
    if (env && !environment) return refuse(`is a ${env} task. Only ${kinds} tasks can go to Harbor.`);
    if (!task.state || !environment) return refuse('has no state. Choose one for it.');
    if (!task.files.has(VERIFIER_FILE)) return refuse(`has no ${VERIFIER_FILE}. Draft one, or write one.`);
    if (task.solution?.some((step) => isCallStep(step) && step.name))
      return refuse("has named steps, whose results Harbor's oracle cannot refer to. Spell the values out.");

    const path = taskPath(out, task.id);
    const occupant = owners.has(path) ? `the task "${owners.get(path)}"` : occupantOf(path, task.id);
    owners.set(path, task.id);
    if (occupant) return refuse(`would replace ${occupant} at ${path}. Export to another folder.`);
    return { task, environment, path };
  });
  if (reasons.length > 0)
    throw new TaskwrightError('refused', `${reasons.join('\n')}\nNothing was exported.`);
  return planned;
}
