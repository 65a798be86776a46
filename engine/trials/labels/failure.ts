import type { Message } from '#shared/chat.ts';
import type { TrialEnding } from '#shared/trial.ts';
import type { Check } from '#shared/verdict.ts';
import type { ToolSpec } from '../../agents/model/request.ts';

/** What is known of a trial that failed. */
export interface Failure {
  instruction: string;
  /** A colleague's trial has none. An outside solver's have calls, but no prose. */
  messages?: readonly Message[];
  tools?: readonly ToolSpec[];
  ending: TrialEnding;
  checks: readonly Check[];
  /** A line for each change to the state. */
  changes: readonly string[];
  answer?: string;
}
