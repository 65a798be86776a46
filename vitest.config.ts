import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'engine', include: ['tests/**/*.test.ts'], exclude: ['tests/window/**'] },
      },
      // A simulated pointer can miss on a busy machine. The report names each test that needed its retry.
      { extends: true, test: { name: 'window', include: ['tests/window/*.test.ts'], retry: 1 } },
    ],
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
