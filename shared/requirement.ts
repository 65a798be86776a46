import { z } from 'zod';

/** An outcome needs a check. Guidance leaves no trace. `leave-alone` says what must not change. */
export const RequirementKind = z.enum(['outcome', 'guidance', 'leave-alone']);
export type RequirementKind = z.infer<typeof RequirementKind>;

export const RequirementId = z.string().regex(/^R[1-9]\d{0,8}$/, 'An id is R and a number, such as R2.');

/** A span of the instruction. */
export const Requirement = z.object({
  id: RequirementId,
  text: z.string(),
  /** Offsets in the instruction, whose lines end with "\n". */
  start: z.int(),
  end: z.int(),
  kind: RequirementKind,
  /** Whether the expert chose its kind, and whether they split or merged it. */
  chosen: z.object({ kind: z.boolean(), span: z.boolean() }),
  /** Names of checks. These overrule citations and matching. */
  linked: z.array(z.string()),
  unlinked: z.array(z.string()),
});
export type Requirement = z.infer<typeof Requirement>;

export const Link = z.object({ requirement: RequirementId, by: z.enum(['expert', 'citation', 'words']) });
export type Link = z.infer<typeof Link>;

/** A named check, and the requirements that it is for. */
export const LinkedCheck = z.object({
  name: z.string(),
  /** Its first and last line in `verify.py`, from 1. */
  lines: z.tuple([z.int(), z.int()]).optional(),
  links: z.array(Link),
  /** It says that nothing else changed, which needs no requirement. */
  guard: z.boolean(),
});
export type LinkedCheck = z.infer<typeof LinkedCheck>;

export const Coverage = z.object({ requirements: z.array(Requirement), checks: z.array(LinkedCheck) });
export type Coverage = z.infer<typeof Coverage>;

export const isLinked = ({ links }: LinkedCheck, id: string): boolean =>
  links.some(({ requirement }) => requirement === id);

export const NO_NAMED_CHECKS =
  'No named check is known, so only the verifier itself can tell what is checked.';

/** The outcomes that no check is for. Of a verifier that names no checks, that cannot be told. */
export function uncovered({ requirements, checks }: Coverage): Requirement[] {
  if (checks.length === 0) return [];
  return requirements.filter(
    ({ id, kind }) => kind === 'outcome' && !checks.some((check) => isLinked(check, id)),
  );
}

/** The ids that a docstring or a comment cites, as `[R2]` or `[R2, R3]`. */
export function citationsIn(text: string): string[] {
  const groups = text.match(/\[R\d+(?:[ ,]+R\d+)*\]/g) ?? [];
  return [...new Set(groups.join().match(/R\d+/g))];
}
