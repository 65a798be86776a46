import { INSTRUCTION_FILE } from '#shared/task.ts';
import { keywordsOf, likeness } from '../../requirements/words.ts';
import { decode, detectEncoding } from '../../support/text.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';

const NEAR = 0.7;

export function instructionOf({ files }: Pick<TaskFolder, 'files'>): string {
  const bytes = files.get(INSTRUCTION_FILE) ?? Buffer.alloc(0);
  return decode(bytes, detectEncoding(bytes) ?? 'utf-8').trim();
}

/** The other task whose instruction shares the most of its telling words with this one's, if that is most of them. */
export function findDuplicate(
  task: TaskFolder,
  all: TaskFolder[],
): { id: string; likeness: number } | undefined {
  const words = keywordsOf(instructionOf(task));
  return all
    .filter(({ id }) => id !== task.id)
    .map((other) => ({ id: other.id, likeness: likeness(words, keywordsOf(instructionOf(other))) }))
    .sort((a, b) => b.likeness - a.likeness)
    .find((other) => other.likeness >= NEAR);
}
