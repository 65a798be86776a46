import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { briefOf, promptOf } from '../../agents/solver/brief.ts';
import type { HarborImage } from '../../environments/harnesses.ts';
import { expandReferences } from '../../sandboxes/references.ts';
import { toJson } from '../../support/json.ts';
import { packagePath, readTemplate, writeFilled } from '../../support/package.ts';
import { readsAnswer } from '../../trials/question.ts';
import { publicFiles } from '../../verifiers/verifier.ts';
import { type TaskFolder, textOf } from '../../workspace/task-folder.ts';
import { formatConfig } from './config.ts';
import { CONFIG, inImage, SOLUTION, VERIFIER_FOLDER } from './layout.ts';

/** Writes all but `environment/`. The scripts are the same for every task, and read its text from JSON. */
export function writeTask(folder: string, task: TaskFolder, env: string, image: HarborImage): void {
  const write = (name: string, content: string | Buffer): void => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  };
  const instruction = textOf(task.files, INSTRUCTION_FILE) ?? '';
  write('.gitattributes', readTemplate('harbor/gitattributes'));
  write('instruction.md', `${promptOf(briefOf(env, instruction), image.variables)}\n`);
  write(CONFIG, formatConfig(task, env, image));

  const contract = {
    ...image.verifier,
    ready: inImage('ready'),
    server: env,
    readsAnswer: readsAnswer(task),
  };
  write('tests/contract.json', toJson({ ...contract, instruction }));
  write('tests/launch.py', readTemplate('python/taskwright_launch.py'));
  writeFilled(packagePath('templates/harbor/tests'), join(folder, 'tests'));
  for (const [name, bytes] of publicFiles(task.files)) write(`${VERIFIER_FOLDER}/${name}`, bytes);

  if (!task.solution) return;
  const steps = expandReferences(task.solution, image.variables);
  write(SOLUTION, toJson({ server: inImage('server'), instruction, steps }));
  writeFilled(packagePath('templates/harbor/solution'), join(folder, dirname(SOLUTION)));
}
