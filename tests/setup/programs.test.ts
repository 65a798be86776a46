import { afterEach, expect, test, vi } from 'vitest';
import { lacks } from '../support/programs.ts';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test("a missing program skips a test on a user's machine, saying so", () => {
  vi.stubEnv('CI', '');
  const warn = vi.spyOn(console, 'warn').mockReturnValue();
  expect(lacks('node')).toBe(false);
  expect(lacks('node', 'no-such-program')).toBe(true);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/no-such-program was not found.*skipped/)]]);
});

test('a missing program is a failure in CI', () => {
  vi.stubEnv('CI', 'true');
  expect(() => lacks('no-such-program')).toThrow('no-such-program was not found');
});
