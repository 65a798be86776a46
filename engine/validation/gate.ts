import type { Fault } from '#shared/report.ts';
import type { Subject } from './subject.ts';

/** One property that validation proves. Its status follows from its faults, once waivers are applied. */
export interface Gate {
  readonly name: string;
  /** A task is not valid unless this gate ran. */
  readonly essential?: boolean;
  run(subject: Subject): Promise<Proof>;
}

export interface Proof {
  /** What was proven, if no fault stands. */
  message: string;
  /** What qualifies the result either way, such as that only a sample was tried. */
  notes?: string[];
  faults: Fault[];
}

/** Thrown when a gate lacks something that it needs. The gate is then `skipped`, and never `pass`. */
export class CannotRun extends Error {}

/** A fault that is certain, and that no waiver dismisses. */
export function failure(cause: string, place: string, message: string, evidence: string[] = []): Fault {
  return { kind: 'failure', cause, place, message, evidence };
}

/** A fault that rests on a heuristic. A waiver holds for as long as the evidence stays the same. */
export function warning(cause: string, place: string, message: string, evidence: string[] = []): Fault {
  return { kind: 'warning', cause, place, message, evidence };
}
