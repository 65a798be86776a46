import { z } from 'zod';
import { Call, isCallStep, type Step } from './calls.ts';
import { Usage } from './chat.ts';

/** The tool with which a plan computes. Solvers are not given it. */
export const PLAN_PYTHON = 'plan_python';

/** In a final answer, such as `{{best.bikes}}`, `{{best.bikes ~2}}` or `{{best.bikes ~5%}}`. */
export const FIELD = /\{\{(\w+(?:\.[\w-]+)*)(?: *~ *(\d+(?:\.\d+)?%?))?\}\}/g;

/** A value of a plan's final answer, which each run works out anew. */
export interface Field {
  /** A step's name, and the way into its result. */
  path: string;
  /** How far a number may be off, such as "2" or "5%". */
  tolerance?: string;
}

export const stepNameOf = (path: string): string => path.replace(/\..*/, '');

export const answerOf = (steps: readonly Step[] = []): string =>
  steps.flatMap((step) => (isCallStep(step) ? [] : step.answer)).at(-1) ?? '';

/** The references in the final answer that name a step, once each. */
export function fieldsOf(steps: readonly Step[] = []): Field[] {
  const names = new Set(steps.filter(isCallStep).map(({ name }) => name));
  const fields = new Map<string, Field>();
  for (const [, path = '', tolerance] of answerOf(steps).matchAll(FIELD))
    if (names.has(stepNameOf(path)) && !fields.get(path)?.tolerance) fields.set(path, { path, tolerance });
  return [...fields.values()];
}

/** A solution is an execution plan once its answer is made of its steps' results. */
export const isPlan = (steps: readonly Step[] | undefined): steps is readonly Step[] =>
  fieldsOf(steps).length > 0;

export const spellField = ({ path, tolerance }: Field): string =>
  `{{${path}${tolerance ? ` ~${tolerance}` : ''}}}`;

/** How far from `value` a number may be. */
export function marginOf({ tolerance = '0' }: Field, value: number): number {
  return Number.parseFloat(tolerance) * (tolerance.endsWith('%') ? Math.abs(value) / 100 : 1);
}

/** A value as it stands in an answer. `reference_helpers.py` reads the same values. */
export function spellValue(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'object') return String(value);
  const items = Object.entries(value ?? {});
  if (items.length === 0) return 'none';
  if (!Array.isArray(value)) return items.map(([key, item]) => `${key}: ${spellValue(item)}`).join(', ');
  return value.map(spellValue).join(value.some((item) => typeof item === 'object') ? '; ' : ', ');
}

export interface Leaf {
  path: string;
  value: unknown;
  text: string;
}

/** The single values in a field, in the order in which an answer spells them. */
export function leavesOf(path: string, value: unknown): Leaf[] {
  const items = typeof value === 'object' ? Object.entries(value ?? {}) : [];
  if (items.length > 0) return items.flatMap(([key, item]) => leavesOf(`${path}.${key}`, item));
  return value === '' ? [] : [{ path, value, text: spellValue(value) }];
}

/** Whether the plan's steps are replayed, or a model follows them. */
export const ReferenceKind = z.enum(['replay', 'model']);
export type ReferenceKind = z.infer<typeof ReferenceKind>;

/** One run of a plan, beside an attempt. */
export const ReferenceRun = z.object({
  calls: z.array(Call).readonly(),
  answer: z.string(),
  /** What it found for each field, by its path. */
  values: z.record(z.string(), z.unknown()).optional(),
  /** Why it has no result. No verdict can then be given. */
  error: z.string().optional(),
});
export type ReferenceRun = z.infer<typeof ReferenceRun>;

export const MOST_DISTRACTORS = 100;

/** How the trials of a task with a plan are run. */
export const PlanOptions = z.object({
  /** By default, `replay`. A model is the one in the settings. */
  reference: ReferenceKind.optional(),
  /** How many tools of other servers the solver is offered. */
  distractors: z.int().min(0).max(MOST_DISTRACTORS).optional(),
  /** Draws them for the first run. Each later run has the next number. */
  seed: z.int().min(0).optional(),
});
export type PlanOptions = z.infer<typeof PlanOptions>;

export const DEFAULT_PLAN_OPTIONS: Required<PlanOptions> = { reference: 'replay', distractors: 20, seed: 1 };

/** What a trial's summary says of its reference. The run itself is in its end state. */
export const TrialReference = z.object({
  by: ReferenceKind,
  model: z.string().optional(),
  usage: Usage.optional(),
});
export type TrialReference = z.infer<typeof TrialReference>;

/** The tools that a solver was offered and that the plan does not use. */
export const Distractors = z.object({
  seed: z.int(),
  /** Of the state's servers. */
  own: z.array(z.string()),
  /** Of other servers, which are never started. */
  others: z.array(z.string()),
});
export type Distractors = z.infer<typeof Distractors>;
