import { z } from 'zod';
import { RequirementId, RequirementKind } from '#shared/requirement.ts';
import { REQUIREMENTS_FILE } from '#shared/task.ts';
import { readYaml } from '../support/yaml.ts';

/** What `requirements.yaml` keeps of a requirement: its id, its wording then, and the expert's choices. */
const Pin = z.object({
  id: RequirementId,
  text: z.string(),
  kind: RequirementKind.optional(),
  /** The expert split or merged it, so its text marks its bounds. */
  span: z.literal('chosen').optional(),
  linked: z.array(z.string()).optional(),
  unlinked: z.array(z.string()).optional(),
});
export type Pin = z.infer<typeof Pin>;

const Pins = z.object({
  /** The number of the next id, so that one which was dropped is never given again. */
  next: z.int().positive().default(1),
  requirements: z
    .array(Pin)
    .refine((pins) => new Set(pins.map(({ id }) => id)).size === pins.length, 'Give each id once.'),
});
export type Pins = z.infer<typeof Pins>;

export const nextAfter = (next: number, taken: readonly { id: string }[]): number =>
  taken.reduce((most, { id }) => Math.max(most, Number(id.slice(1)) + 1), next);

export function parsePins(text: string | undefined): Pins {
  const pins = readYaml(text ?? '', REQUIREMENTS_FILE, Pins.nullable()) ?? { next: 1, requirements: [] };
  return { ...pins, next: nextAfter(pins.next, pins.requirements) };
}
