/** What an environment tells the formats that export it to another harness. */
import type { Step } from '#shared/calls.ts';
import type { Job } from '../support/job.ts';
import type { Instance, StartContext, VerifierSettings } from './environment.ts';
import type { ServerProgram } from './server-spec.ts';
import type { Snapshot } from './snapshot.ts';

/** What holds inside a Harbor task's container. */
export interface HarborImage {
  /** The file among those written that holds the state, in a form that `capture` reads. */
  stateFile: string;
  server: Pick<ServerProgram, 'name' | 'version'>;
  variables: Instance['variables'];
  verifier: Pick<VerifierSettings, 'args' | 'env'>;
}

/** How MCPMark keeps this environment's states, and what it makes of them in a run. */
export interface McpmarkLayout {
  /** Where a category's state lies, from a checkout's root. `capture` takes it. */
  sharedPath(category: string): string;
  /** Where MCPMark publishes that state, from its storage's address, if it does. */
  publishedPath(category: string): string | undefined;
  /**
   * For a category with no state, MCPMark runs the `script` in the task's folder, which `capture` takes too.
   * `files` are all that `write` puts there.
   */
  readonly inTask?: { script: string; files: readonly string[] };
  /** Only where MCPMark finds a state by what it holds, so that no other category can reach it. */
  categoryOf?(snapshot: Snapshot): string | undefined;
  /** Only where a category belongs to another service than the one of the environment's name. */
  serviceOf?(category: string): string | undefined;
  /** What verifiers are given here, and would not be there. `isNeededBy` takes Python. */
  cannotFeed?(
    service: string,
    category: string,
  ): { because: string; isNeededBy(code: string): boolean } | undefined;
  /** Only where MCPMark keeps its states in no file: what to capture for a category. */
  adviseCapture?(category: string): string;
  /** Writes a state that MCPMark does not know. */
  write(snapshot: Snapshot, target: McpmarkTarget, job: Job): Promise<McpmarkState>;
  /** Writes one of MCPMark's own states back, to its `sharedPath` in full. */
  writeShared(snapshot: Snapshot, path: string, context: StartContext): Promise<void>;
  /**
   * Only where MCPMark's set-up alters a state, so that `found`, captured from what was written, is not `own`.
   * Gives the state that a run would start with, and the solution as a solver would give it there.
   */
  rehearse?(
    own: Snapshot,
    found: Snapshot,
    solution: readonly Step[],
  ): { initial: Snapshot; solution: Step[] };
  /** What each reference, such as `{{root}}`, stood for in a run, as far as these texts of it show. */
  variablesIn(texts: readonly string[], category: string): Record<string, string>;
}

export interface McpmarkTarget {
  /** The root of an MCPMark checkout, or of a folder laid out like one. */
  root: string;
  category: string;
}

export interface McpmarkState {
  /** Where it was written, if its tasks share it. */
  path?: string;
  /** If each task's folder needs files of its own. `solve` gives what that task's solution leaves. */
  writeInTask?(folder: string, solve: () => Promise<Snapshot>): Promise<void>;
  /** MCPMark's `meta_data`, which describes the state to readers. */
  metaData: Record<string, string | null>;
  /** What MCPMark still needs before it can use the state, and what it will lose of it. */
  notes?: string[];
}
