import { describeMissing, findProgram } from '../../scripts/setup/programs.mjs';

/**
 * For `describe.skipIf(lacks('git', 'python'))`. Says what is missing, and under CI throws instead,
 * so that nothing is skipped there. `python` and `chromium` are found under any of their usual names.
 */
export function lacks(...programs: string[]): boolean {
  const missing = programs.filter((program) => !findProgram(program));
  for (const program of missing) {
    if (process.env.CI === 'true') throw new Error(describeMissing(program, 'CI cannot run every test'));
    console.warn(describeMissing(program, 'the tests that need it are skipped'));
  }
  return missing.length > 0;
}

/** A program's full path, such as Playwright's `executablePath`. */
export function programPath(program: string): string {
  const path = findProgram(program);
  if (!path) throw new Error(describeMissing(program, 'this cannot run'));
  return path;
}
