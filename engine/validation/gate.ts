import type { GateStatus } from '#shared/report.ts';
import type { Subject } from './subject.ts';

/** One property that validation proves. */
export interface Gate {
  readonly name: string;
  /** A task is not valid unless this gate ran. */
  readonly essential?: boolean;
  run(subject: Subject): Promise<Finding>;
}

export interface Finding {
  status: GateStatus;
  message: string;
  evidence?: string[];
}

/** Thrown when a gate lacks something that it needs. The gate is then `skipped`, and never `pass`. */
export class CannotRun extends Error {}
