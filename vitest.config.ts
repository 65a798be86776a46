import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // The real package starts a download when Node loads it.
    alias: { electron: resolve(import.meta.dirname, 'tests/shell/fake-electron.ts') },
    // Much of a test is waiting for a process, so no core is kept spare.
    maxWorkers: Math.min(availableParallelism(), 4),
    // Tests start real servers, Python and Chromium, often on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
