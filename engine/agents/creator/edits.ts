import { z } from 'zod';
import { TaskwrightError } from '#shared/errors.ts';

export const Edits = z
  .array(z.strictObject({ old: z.string().min(1), new: z.string() }))
  .describe('Replacements. Each `old` must occur exactly once.');

export function applyEdits(
  text: string,
  edits: z.infer<typeof Edits> | null | undefined,
  name: string,
): string {
  return (edits ?? []).reduce((result, edit, index) => {
    const parts = result.split(edit.old);
    if (parts.length === 2) return parts.join(edit.new);
    throw new TaskwrightError(
      'bad-input',
      `Edit ${index + 1}: \`old\` occurs ${parts.length - 1} times in ${name}, and must occur once.`,
    );
  }, text);
}
