import { keywordsOf, likeness } from '../../requirements/words.ts';
import { instructionOf } from '../../trials/question.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';

const NEAR = 0.7;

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
