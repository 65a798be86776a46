import type { Report } from '#shared/report.ts';
import type { Verdict } from '#shared/verdict.ts';
import { unprovenChecks } from '../validation/faults.ts';
import { checkFunctions, relocate } from './source.ts';
import { type Results, STATES, type StateName } from './store.ts';

export interface Outcome {
  status: Verdict;
  message?: string;
}

/** A check, or a crash, with what it gave on each state that reached it. */
export interface Finding extends Partial<Record<StateName, Outcome>> {
  key: string;
  name: string;
  /** In the text as it is now. */
  line?: number;
  /** It needs the live service, so it was left out. */
  unproven?: boolean;
}

export const LABELS: Record<StateName, string> = { untouched: 'Untouched', solved: 'Solved' };
export const WANTED: Record<StateName, Verdict> = { untouched: 'fail', solved: 'pass' };

export type Tone = 'good' | 'bad' | 'plain';

/** Any one check may pass or fail on the untouched state, so neither is news there. */
export function toneOf(state: StateName, status: Verdict): Tone {
  if (status === 'error') return 'bad';
  if (state === 'untouched') return 'plain';
  return status === 'pass' ? 'good' : 'bad';
}

/** Crashes, then the checks that ran, then those that have not run yet. */
export function findingsOf(results: Results | undefined, source: string): Finding[] {
  const findings = new Map<string, Finding>();
  const lineNow = relocate(results?.source ?? source, source);
  const add = (key: string, name: string, line: number | undefined, more: Partial<Finding>): void => {
    findings.set(key, { key, name, line: line && lineNow(line), ...findings.get(key), ...more });
  };

  for (const state of STATES) {
    const error = results?.[state]?.error;
    if (!error) continue;
    const { message, line } = error;
    add(`error ${line} ${message}`, message, line, { [state]: { status: 'error', message } });
  }
  // The solved state goes first, since a verifier may stop at its first failure.
  for (const state of STATES.toReversed()) {
    const seen = new Map<string, number>();
    for (const { name, status, message, line } of results?.[state]?.checks ?? []) {
      const earlier = seen.get(name) ?? 0;
      seen.set(name, earlier + 1);
      add(`${earlier} ${name}`, name, line, { [state]: { status, message } });
    }
  }
  for (const { name, line } of checkFunctions(source)) add(`0 ${name}`, name, undefined, { line });
  for (const name of results?.solved?.unproven ?? []) add(`0 ${name}`, name, undefined, { unproven: true });
  return [...findings.values()];
}

/** The checks as a report knows them: each passed on the solved state, and it keeps no more than that. */
export function provenFindings(report: Report, source: string): Finding[] {
  const findings = new Map(findingsOf(undefined, source).map((finding) => [finding.name, finding]));
  const add = (name: string, more: Partial<Finding>): unknown =>
    findings.set(name, { key: `0 ${name}`, name, ...findings.get(name), ...more });
  for (const name of report.checks) add(name, { solved: { status: 'pass' } });
  for (const name of unprovenChecks(report)) add(name, { unproven: true });
  return [...findings.values()];
}

/** The first way in which the runs are not as they should be, with what to do. */
export function problemOf({ untouched, solved }: Results): string | undefined {
  for (const [state, run] of Object.entries({ untouched, solved })) {
    if (run?.verdict !== 'error') continue;
    if (run.judged) return `The judge gives no verdict on the ${state} state. See the output.`;
    return `The verifier gives no verdict on the ${state} state. Make it pass or fail there.`;
  }
  if (solved?.verdict === 'fail') {
    return solved.failedCalls.length > 0
      ? 'The solution fails, and so did some of its calls. See the output.'
      : 'The verifier rejects the solution. Mend whichever is wrong.';
  }
  if (untouched?.verdict !== 'pass') return undefined;
  return `Doing nothing passes. ${untouched.judged ? 'Choose a stricter judge.' : 'Add a check for what must change.'}`;
}
