import type { VerifierRun } from '#shared/verdict.ts';

const LINES_SHOWN = 5;

/** Why a verifier said what it did: its crash, its failed checks, or else its last words. */
export function explainRun(run: VerifierRun): string[] {
  const { error, checks } = run;
  if (error) return [describeCrash(error)];
  const failed = checks.filter((check) => check.status === 'fail');
  if (failed.length > 0) return failed.map(({ name, message }) => (message ? `${name}: ${message}` : name));
  return lastWordsOf(run);
}

export function lastWordsOf({ stdout, stderr }: VerifierRun): string[] {
  const lines = `${stdout}\n${stderr}`.split('\n').filter((line) => line.trim() !== '');
  return lines.slice(-LINES_SHOWN);
}

export function describeCrash({ message, line }: NonNullable<VerifierRun['error']>): string {
  return line ? `verify.py, line ${line}: ${message}` : message;
}
