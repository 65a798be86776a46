import { TaskwrightError } from '#shared/errors.ts';
import { citationsIn, type Requirement } from '#shared/requirement.ts';
import { INSTRUCTION_FILE, REQUIREMENTS_FILE, VERIFIER_FILE } from '#shared/task.ts';
import type { Write } from '../workspace/journal.ts';
import type { TaskFiles } from '../workspace/task-folder.ts';
import { replacing } from '../workspace/task-writes.ts';
import { formatRequirements, requirementsOf } from './requirements.ts';

export function pinsWrite(requirements: readonly Requirement[], files: TaskFiles): Write {
  return replacing(files, REQUIREMENTS_FILE, formatRequirements(requirements, { files }));
}

/**
 * Pins the ids before an edit of the instruction could shift one that the verifier cites. Other edits pin
 * nothing, so a sentence that is cut, saved and pasted elsewhere finds its id again.
 */
export function planPins(before: TaskFiles, after: TaskFiles): Write[] {
  const same = (name: string): boolean => String(before.get(name)) === String(after.get(name));
  const untouched = (name: string): boolean => before.get(name) === after.get(name);
  if (same(INSTRUCTION_FILE) || !untouched(VERIFIER_FILE) || !untouched(REQUIREMENTS_FILE)) return [];
  const cited = citationsIn(String(before.get(VERIFIER_FILE)));
  const pinned = String(before.get(REQUIREMENTS_FILE));
  const loose = cited.filter((id) => !new RegExp(`\\bid: ${id}\\b`).test(pinned));
  if (loose.length === 0) return [];
  try {
    const requirements = requirementsOf({ files: before });
    return requirements.some(({ id }) => loose.includes(id)) ? [pinsWrite(requirements, before)] : [];
  } catch (error) {
    // A file that cannot be read is among the task's problems, and must not block the edit that mends it.
    if (error instanceof TaskwrightError) return [];
    throw error;
  }
}
