import type { Requirement } from '#shared/requirement.ts';
import { INSTRUCTION_FILE, REQUIREMENTS_FILE } from '#shared/task.ts';
import { toYaml } from '../support/yaml.ts';
import { type TaskFolder, textOf } from '../workspace/task-folder.ts';
import { nextAfter, type Pin, type Pins, parsePins } from './pins.ts';
import { reconcile } from './reconcile.ts';

type WithFiles = Pick<TaskFolder, 'files'>;

const pinsOf = ({ files }: WithFiles): Pins => parsePins(textOf(files, REQUIREMENTS_FILE));

/** In the order of the instruction. */
export function requirementsOf(task: WithFiles): Requirement[] {
  return reconcile(textOf(task.files, INSTRUCTION_FILE) ?? '', pinsOf(task));
}

/** The number of the first id that the task has never used. */
export const nextNumber = (requirements: readonly Requirement[], task: WithFiles): number =>
  nextAfter(pinsOf(task).next, [...requirementsOf(task), ...requirements]);

/** The text of `requirements.yaml`, which pins their ids. Write it with whatever cites them. */
export function formatRequirements(requirements: readonly Requirement[], task: WithFiles): string {
  const pins = requirements.map(
    ({ id, text, kind, chosen, linked, unlinked }): Pin => ({
      id,
      text,
      ...(chosen.kind && { kind }),
      ...(chosen.span && { span: 'chosen' }),
      ...(linked.length > 0 && { linked }),
      ...(unlinked.length > 0 && { unlinked }),
    }),
  );
  return toYaml({ next: nextNumber(requirements, task), requirements: pins });
}
